"""Builds UT99's kind of batch from UT2004's, which leaves out nodes, scores and reach."""

import heapq
import math

from ebnlang.shooter.common.body import VIEW_CONE_COSINE
from ebnlang.shooter.common.teams import NO_TEAM, TEAMS
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.commands import CheckReach
from ebnlang.shooter.gamebots.inbox import MOST_BATCH_PARTS
from ebnlang.shooter.gamebots.ut2004.reach import (
    ITEM_URGENCY,
    NODE_URGENCY,
    PLAYER_URGENCY,
    ReachMemory,
    Sighting,
)

Seen = m.PlayerSeen | m.ItemSeen | m.MoverSeen | m.FlagSeen | m.PointSeen | m.NodeSeen

NEARBY_NODES = 64  # looked through in each batch
NODES_IN_VIEW = 12  # as many as the questions about reach can keep up with
LOOK_AROUND_DISTANCE = 150.0  # the whole graph is searched again after moving this far


class BatchBuilder:
    def __init__(self) -> None:
        self.nodes: dict[str, Vector] = {}  # from the handshake
        self.players: set[str] = set()  # the ids of those who are known to play
        self.reach = ReachMemory()
        self.time = 0.0  # of the last batch to begin
        self.me: m.SelfState | None = None
        self.sightings: dict[str, Sighting] = {}  # of the last whole batch
        self._coming: dict[str, Sighting] = {}
        self._scores: dict[str, int] = {}
        self._coming_scores: dict[str, int] = {}
        self._team_scores: dict[int, int] = {}
        self._point_owners: dict[str, int] = {}
        self._counts_rounds = False
        self._dominating = NO_TEAM  # the team that held every point in the last batch
        self._held_flags: dict[int, str | None] = {}  # by team: the holder, if in sight
        self._nearby: list[tuple[str, Vector]] = []
        self._looked_from: Vector | None = None

    def start_game(self, info: m.GameInfo) -> None:
        """Double Domination sends no scores, so the teams' are counted here."""
        if info.game_type == "BotDomination":
            self._counts_rounds, self._team_scores = True, dict.fromkeys(TEAMS, 0)

    def begin(self, now: float) -> None:
        self.time = now
        self._coming, self._coming_scores, self._held_flags = {}, {}, {}

    def see(self, seen: Seen) -> Seen:
        """The same sighting, with what is known of its reach."""
        if self.me is not None:
            seen.reachable = self.reach.can_reach(seen.id, self.me.location, seen.location)
        if type(seen) is m.PlayerSeen:
            self.note_player(seen.id)
        if len(self._coming) < MOST_BATCH_PARTS:
            urgency = {m.PlayerSeen: PLAYER_URGENCY, m.NodeSeen: NODE_URGENCY}.get(type(seen))
            self._coming[seen.id] = Sighting(seen.id, seen.location, urgency or ITEM_URGENCY)
        return seen

    def note_player(self, player: str) -> None:
        if len(self.players) < MOST_BATCH_PARTS:
            self.players.add(player)

    def note_score(self, player: str, score: int) -> None:
        self.note_player(player)
        if len(self._coming_scores) < MOST_BATCH_PARTS:
            self._coming_scores[player] = score

    def note_team_score(self, team: int, score: int) -> None:
        if 0 <= team < NO_TEAM:
            self._team_scores[team], self._counts_rounds = score, False

    def note_point(self, point: str, controller: int) -> None:
        self._point_owners[point] = controller

    def note_held_flag(self, team: int, holder: str | None) -> None:
        if 0 <= team < NO_TEAM:
            self._held_flags[team] = holder

    def end(self, now: float) -> tuple[list[m.Message], list[CheckReach]]:
        """What the batch still lacks, and what to ask the server."""
        if self.me is None:
            return [], []
        if self._counts_rounds:
            self._count_round()
        missing: list[m.Message] = [self.game_state(self.me)]
        missing += map(self.see, self._nodes_in_view(self.me))
        self.sightings = self._coming
        return missing, self.reach.ask(now, self.me.location, self.sightings.values())

    def locate(self, id: str | None) -> Vector | None:
        return self.sightings[id].location if id in self.sightings else self.nodes.get(id or "")

    def _count_round(self) -> None:
        """When a team has held both points for long enough, it scores and both turn neutral."""
        owners = set(self._point_owners.values())
        if owners == {NO_TEAM} and self._dominating in self._team_scores:
            self._team_scores[self._dominating] += 1
        self._dominating = owners.pop() if len(owners) == 1 else NO_TEAM

    def game_state(self, me: m.SelfState) -> m.GameState:
        self._scores = self._coming_scores or self._scores
        carried = (team for team, holder in self._held_flags.items() if holder == me.id)
        return m.GameState(
            tuple(self._scores.items()),
            tuple(self._team_scores.items()),
            tuple(self._point_owners.items()),
            next(carried, None),
            me.team in self._held_flags,
        )

    def _nodes_in_view(self, me: m.SelfState) -> list[m.NodeSeen]:
        """The nearest in front. A wall may hide one, and then it is not reachable."""
        here = me.location
        if self._looked_from is None or here.distance_to(self._looked_from) > LOOK_AROUND_DISTANCE:
            self._looked_from = here
            self._nearby = heapq.nsmallest(
                NEARBY_NODES, self.nodes.items(), key=lambda node: math.dist(here, node[1])
            )
        ahead = me.rotation.direction.flat.unit
        in_view = []
        for id, location in self._nearby:
            x, y = location.x - here.x, location.y - here.y
            in_front = x * ahead.x + y * ahead.y >= VIEW_CONE_COSINE * math.hypot(x, y)
            if in_front and id not in self._point_owners:
                in_view.append(m.NodeSeen(id, location))
        return in_view[:NODES_IN_VIEW]
