"""Domination: a point belongs to the side that touched it last, and scores for it meanwhile."""

from functools import partial

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import TeamRules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import POINT, ThingView
from ebnlang.shooter.common.teams import NO_TEAM, TEAMS
from ebnlang.shooter.common.vector import rounded
from ebnlang.shooter.gamebots.messages import GameState, PointSeen
from ebnlang.source.errors import UserError

TICKS_PER_SCORE = 5 * BATCHES_PER_SECOND  # of holding one point


class Domination(TeamRules):
    game_type = "BotDomination"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        level = world.physics.level
        if not level.points:
            raise UserError(f"{level.name} is no level for Domination: it needs a domination_point")
        self._places = {
            world.id_of("ControlPoint", number): rounded(point.location)
            for number, point in enumerate(level.points)
        }
        self._owners = dict.fromkeys(self._places, NO_TEAM)
        self._held_ticks = dict.fromkeys(TEAMS, 0)
        self._visitors: dict[str, list[Player]] = {}
        for point, location in self._places.items():
            world.physics.objects.add(PointSeen(point, location), partial(self._touch, point))

    def tick(self) -> None:
        for point, visitors in self._visitors.items():
            # While both sides stand on a point, it stays as it is.
            if all(visitor.team == visitors[0].team != self._owners[point] for visitor in visitors):
                team = self._owners[point] = visitors[0].team
                visitors[0].score.captures += 1
                self.world.physics.objects.update(
                    PointSeen(point, self._places[point], False, team)
                )
        self._visitors.clear()
        for team in self._owners.values():
            if team != NO_TEAM:
                self._held_ticks[team] += 1
                self.team_scores[team] = self._held_ticks[team] // TICKS_PER_SCORE

    def state_for(self, player: Player) -> GameState:
        state = super().state_for(player)
        state.point_owners = tuple(self._owners.items())
        return state

    def things(self) -> list[ThingView]:
        return [
            ThingView(point, POINT, self._places[point], True, team)
            for point, team in self._owners.items()
        ]

    def _touch(self, point: str, player: Player) -> None:
        self._visitors.setdefault(point, []).append(player)
