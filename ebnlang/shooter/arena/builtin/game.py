"""A match on one level: who is in it, and the order in which a tick's rules apply."""

from ebnlang.shooter.arena.builtin.ballistics import Ballistics
from ebnlang.shooter.arena.builtin.batches import batch_for, glimpse
from ebnlang.shooter.arena.builtin.body_events import handle_body_events
from ebnlang.shooter.arena.builtin.capture_the_flag import CaptureTheFlag
from ebnlang.shooter.arena.builtin.commands import obey, serve_requests
from ebnlang.shooter.arena.builtin.domination import Domination
from ebnlang.shooter.arena.builtin.errand import Errand, ErrandRules
from ebnlang.shooter.arena.builtin.firing import Firing
from ebnlang.shooter.arena.builtin.items import Items, give
from ebnlang.shooter.arena.builtin.kernels.arena_arrays import CAPACITY
from ebnlang.shooter.arena.builtin.movers import Movers
from ebnlang.shooter.arena.builtin.physics import Physics
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import Rules
from ebnlang.shooter.arena.builtin.sane_numbers import is_sane, sane_place
from ebnlang.shooter.arena.builtin.team_deathmatch import TeamDeathmatch
from ebnlang.shooter.arena.builtin.turning import apply_turn
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.arena.game import GameFullError, MapNode
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.scene import Floor, Scene, Score
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import Command, Init
from ebnlang.shooter.gamebots.lines import plain
from ebnlang.shooter.gamebots.messages import Bumped, GameInfo, Message, NodeSeen
from ebnlang.shooter.level.level import Level
from ebnlang.source.errors import UserError

MODES: dict[str, type[Rules]] = {
    "dm": Rules,
    "tdm": TeamDeathmatch,
    "ctf": CaptureTheFlag,
    "dom": Domination,
}
DEATHMATCHES = ("dm", "tdm")  # the modes that frags decide


class BuiltinGame:
    capacity = CAPACITY

    def __init__(
        self, level: Level, mode: str | Errand = "dm", seed: int = 0, frags: int = 0
    ) -> None:
        """`frags` ends the game when a player or a team has that many, unless it is 0."""
        if not isinstance(mode, Errand) and mode not in MODES:
            raise UserError(f"there is no mode {mode!r}; the modes are {', '.join(MODES)}")
        if frags and mode not in DEATHMATCHES:
            raise UserError(f"frags can end only {' and '.join(DEATHMATCHES)}")
        self.level = level
        world = self._world = World(Physics(level), seed)
        for node in level.waypoints:
            message = NodeSeen(world.id_of("PathNode", node), level.nodes[node].location)
            world.physics.objects.add(message)
        self._items = Items(world)
        self._movers = Movers(world)
        self._ballistics = Ballistics(world)
        self._firing = Firing(world, self._ballistics)
        self._rules = ErrandRules(world, mode) if isinstance(mode, Errand) else MODES[mode](world)
        self._rules.frag_limit = frags
        self._joined = 0

    @property
    def time(self) -> float:
        return self._world.time

    @property
    def is_over(self) -> bool:
        limit = self._rules.frag_limit
        return limit > 0 and self._rules.leading_frags() >= limit

    def info(self) -> GameInfo:
        return self._rules.info()

    def map_nodes(self) -> list[MapNode]:
        level = self.level
        nodes, used = level.nodes, self._rules.spawns
        # The spawns' nodes are the graph's first.
        teams = {number: spawn.team for number, spawn in enumerate(level.spawns) if spawn in used}
        ids = [self._world.id_of("PathNode", number) for number in range(len(nodes))]
        return [
            MapNode(ids[n], node.location, tuple(ids[to] for to in node.neighbours), teams.get(n))
            for n, node in enumerate(nodes)
        ]

    def join(self, init: Init) -> str:
        """The newcomer gets its body at the next tick."""
        players = self._world.players
        free = set(range(CAPACITY)) - {player.slot for player in players.values()}
        if not free:
            raise GameFullError(f"the arena is full: it holds {CAPACITY} players")
        name = wish = plain(init.name or "").strip() or "Player"
        taken, count = {player.score.name for player in players.values()}, 1
        while name in taken:
            count += 1
            name = f"{wish}-{count}"
        id = self._world.id_of("RemoteBot", self._joined)
        self._joined += 1
        players[id] = Player(id, min(free), Score(name, self._rules.team_for(init.team)))
        return id

    def leave(self, player: str) -> None:
        leaver = self._world.players.pop(player, None)
        if leaver and leaver.alive:
            self._world.remove(leaver)
        if leaver:  # deliver any chat that is still queued
            serve_requests(leaver, self._world)

    def obey(self, player: str, command: Command) -> None:
        if known := self._world.players.get(player):
            obey(known, command, self._world)

    def tick(self) -> None:
        world = self._world
        living = world.living
        world.random.shuffle(living)
        for player in world.players.values():
            if player.requests:
                serve_requests(player, world)
        world.ticks += 1
        world.time = world.ticks / BATCHES_PER_SECOND
        self._move(living)
        self._ballistics.tick()
        for player in living:
            if player.firing or player.hammer_charge:
                self._firing.work_weapon(player)
        world.settle_wounds()
        self._rules.tick()
        self._items.tick()
        self._movers.tick()
        self._rules.respawn()
        world.physics.look(living)
        glimpse(world)

    def _move(self, living: list[Player]) -> None:
        physics = self._world.physics
        for player in living:
            apply_turn(player)
        for player, bumped, touches in physics.move(living):
            if bumped >= 0:
                other = physics.in_slot[bumped]
                player.outbox.append(Bumped(other.id, other.location))
            for index in physics.bodies.touched[player.slot, :touches].tolist():
                physics.objects.on_touch[index](player)
        for player in living:
            handle_body_events(player, self._world)

    def take_messages(self, player: str) -> list[Message]:
        known = self._world.players[player]
        batch = batch_for(known, self._world, self._rules) if known.alive else []
        if known.outbox:
            batch[:0] = known.outbox
            known.outbox.clear()
        return batch

    def scores(self) -> dict[str, Score]:
        return {id: player.score for id, player in self._world.players.items()}

    def scene(self) -> Scene:
        things, prizes = self._items.views, self._rules.things()
        return Scene(
            [player.view() for player in self._world.players.values()],
            things + prizes if prizes else things,
            self._ballistics.shot_segments,
            self._rules.team_scores.copy(),
        )

    def floors(self) -> list[Floor]:
        return self.level.floors()

    def close(self) -> None:
        """There is nothing to release."""

    def trace(self, start: Vector, end: Vector) -> tuple[Vector, Vector] | None:
        """Where a ray first meets the level, and the normal there."""
        origin, goal = sane_place(start), sane_place(end)
        return self._world.physics.surface_between(origin, goal) if origin and goal else None

    def place(self, player: str, location: Vector, yaw: int = 0) -> None:
        """For tests: put a player there at once, alive and with no orders."""
        known = self._world.players[player]
        if not is_sane(*location):
            raise ValueError(f"a player cannot be placed at {location}")
        self._world.place(known, location, yaw)
        known.reset_orders()
        self._world.physics.look(self._world.living)

    def give(self, player: str, pickup: str) -> None:
        """For tests: as if the player had picked up one of this class."""
        give(self._world.players[player], PICKUPS[pickup], pickup, self.time)
