"""The rules of deathmatch, which the other modes extend, and those that team games share."""

from math import dist, inf

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import CAPACITY
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.scene import ThingView
from ebnlang.shooter.common.teams import NO_TEAM, TEAM_NAMES, TEAMS
from ebnlang.shooter.gamebots.messages import FlagSeen, GameInfo, GameState
from ebnlang.shooter.level.places import Spawn

TEAM_SIZE = CAPACITY // len(TEAMS)

FREE_RADIUS = 100.0  # a spawn with a body this near is taken
SPARE_SPAWNS = 4


class Rules:
    def __init__(self, world: World) -> None:
        self.world = world
        self.frag_limit = 0  # for none, as NFO has it
        self.team_scores: dict[int, int] = {}
        spawns = world.physics.level.spawns
        self.spawns = [spawn for spawn in spawns if spawn.connected] or spawns

    def info(self) -> GameInfo:
        return GameInfo("BotDeathMatchPlus", self.world.level_name, frag_limit=self.frag_limit)

    def leading_frags(self) -> int:
        """What counts towards the limit."""
        return max((player.score.frags for player in self.world.players.values()), default=0)

    def team_for(self, wish: int | None) -> int:
        """With no teams, it is only a colour."""
        return wish if wish is not None and wish in TEAM_NAMES else NO_TEAM

    def spawns_for(self, player: Player) -> list[Spawn]:
        return self.spawns

    def respawn(self) -> None:
        """Newcomers get their first body here too, in random order so that none is favoured."""
        world = self.world
        if len(world.living) == len(world.players):
            return
        due = [p for p in world.players.values() if not p.alive and p.respawn_time <= world.time]
        world.random.shuffle(due)
        for player in due:
            spawn = _choose_spawn(player, self.spawns_for(player), world)
            world.place(player, spawn.location, spawn.yaw)

    def tick(self) -> None:
        """After the bodies have moved and the wounds are settled."""

    def state_for(self, player: Player) -> GameState:
        players = self.world.players.values()
        scores = tuple([(each.id, each.score.frags) for each in players])
        return GameState(scores, tuple(self.team_scores.items()))

    def flag_known_to(self, player: Player) -> FlagSeen | None:
        """One that is in the player's batch even when it is out of sight."""
        return None

    def things(self) -> list[ThingView]:
        return []


class TeamRules(Rules):
    game_type: str

    def __init__(self, world: World) -> None:
        super().__init__(world)
        world.has_teams = True
        self.team_scores = dict.fromkeys(TEAMS, 0)

    def info(self) -> GameInfo:
        return GameInfo(
            self.game_type,
            self.world.level_name,
            goal_team_score=0,
            max_teams=len(TEAMS),
            max_team_size=TEAM_SIZE,
        )

    def team_for(self, wish: int | None) -> int:
        """The one wished for if it has room, and otherwise the smaller."""
        members = [player.team for player in self.world.players.values()]
        if wish is not None and wish in TEAMS and members.count(wish) < TEAM_SIZE:
            return wish
        return min(TEAMS, key=members.count)

    def spawns_for(self, player: Player) -> list[Spawn]:
        return [spawn for spawn in self.spawns if spawn.team == player.team] or self.spawns


def _choose_spawn(player: Player, spawns: list[Spawn], world: World) -> Spawn:
    """Any of the free ones in the half that is farther from the enemies."""
    enemies = [other for other in world.living if not world.are_allies(player, other)]
    free = _free(spawns, world) or _spare_spawns(spawns, world) or spawns.copy()
    world.random.shuffle(free)
    free.sort(key=lambda spawn: -_room(spawn, enemies))
    return world.random.choice(free[: (len(free) + 1) // 2])


def _spare_spawns(spawns: list[Spawn], world: World) -> list[Spawn]:
    """Free nodes near a spawn: two players on one spot would kill each other there for ever."""
    level, spawn = world.physics.level, world.random.choice(spawns)
    places = (level.nodes[node].location for node in level.waypoints)
    nearest = sorted(places, key=lambda place: dist(place, spawn.location))
    return _free([spawn._replace(location=place) for place in nearest], world)[:SPARE_SPAWNS]


def _free(spawns: list[Spawn], world: World) -> list[Spawn]:
    return [spawn for spawn in spawns if _room(spawn, world.living) > FREE_RADIUS]


def _room(spawn: Spawn, others: list[Player]) -> float:
    return min((dist(spawn.location, other.location) for other in others), default=inf)
