"""The level with the bodies and objects in it. The rules call the kernels only through this."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from ebnlang.shooter.arena.builtin.kernels import arena_arrays
from ebnlang.shooter.arena.builtin.kernels.arena_arrays import CAPACITY, Bodies, Views
from ebnlang.shooter.arena.builtin.kernels.motion import move_bodies
from ebnlang.shooter.arena.builtin.kernels.sight import look
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.common.body import RUN_SPEED, WALK_SPEED
from ebnlang.shooter.common.vector import ZERO, Vector, rounded
from ebnlang.shooter.gamebots.messages import FlagSeen, ItemSeen, MoverSeen, NodeSeen, PointSeen
from ebnlang.shooter.level.kernels.collision import trace
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.level_arrays import BODY_SIZE, HARMED, Lattice
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.places import resting_place

ObjectSeen = NodeSeen | ItemSeen | FlagSeen | PointSeen | MoverSeen
Touch = Callable[[Player], None]


class LevelObjects:
    """Everything but players that can be seen or touched, with its messages made in advance."""

    def __init__(self, lattice: Lattice, room: int) -> None:
        self._lattice = lattice
        self.arrays = arena_arrays.ObjectArrays(np.zeros((room, 3)), *np.zeros((3, room), np.int32))
        self.messages: list[ObjectSeen] = []  # two for each object: unreachable, then reachable
        self.index_of: dict[str, int] = {}
        self.on_touch: dict[int, Touch] = {}

    def add(
        self,
        message: ObjectSeen,
        on_touch: Touch | None = None,
        mover: int = -1,
        hangs: bool = False,
    ) -> None:
        index = self.index_of[message.id] = len(self.index_of)
        self.arrays.movers[index] = mover
        if on_touch:
            self.on_touch[index] = on_touch
        self.update(message)
        if hangs:  # no straight run gets to it
            self.arrays.cells[index] = -1
        self.show(message.id)

    def update(self, message: ObjectSeen) -> None:
        """Replace what is said of the thing with this id, and move it there."""
        index = self.index_of[message.id]
        self.messages[2 * index : 2 * index + 2] = message, replace(message, reachable=True)
        self.arrays.locations[index] = message.location
        self.arrays.cells[index] = cell_at(self._lattice, message.location[:])

    def show(self, id: str) -> None:
        index = self.index_of[id]
        state = arena_arrays.TOUCHABLE if index in self.on_touch else arena_arrays.SHOWN
        self.arrays.states[index] = state

    def hide(self, id: str) -> None:
        self.arrays.states[self.index_of[id]] = arena_arrays.HIDDEN


class Physics:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.geometry = level.geometry
        self.movers = level.new_movers()
        self.movers_active = False
        # A flag's base is an object too, and an errand has a flag of its own.
        things = len(level.items) + len(level.points) + 2 * len(level.flags) + 1
        room = len(level.waypoints) + len(self.movers) + things
        self.objects = LevelObjects(level.lattice, room)
        self.bodies = Bodies(
            np.zeros((CAPACITY, BODY_SIZE)),
            np.zeros((CAPACITY, arena_arrays.ORDER_SIZE)),
            np.zeros((CAPACITY, arena_arrays.ORDER_SIZE)),
            np.zeros((CAPACITY, arena_arrays.REPORT_SIZE)),
            np.zeros((CAPACITY, arena_arrays.MOST_TOUCHES), np.int32),
        )
        self._views = Views(
            np.zeros((CAPACITY, CAPACITY + room), np.int32),
            np.zeros((CAPACITY, 2), np.int32),
            np.zeros(CAPACITY, np.int32),
            np.full((CAPACITY, room), -1, np.int32),
        )
        self.in_slot: dict[int, Player] = {}
        self._load_kernels()

    def _load_kernels(self) -> None:
        """Load them now, so that no client has to wait for that."""
        self.move([])
        self.look([])
        first, last = self.level.spawns[0].location, self.level.spawns[-1].location
        self.trace(first, last)
        self.safe_footing(first)
        self.level.reachable(first, last)
        self.level.path(first, last)

    def put(self, player: Player, location: Vector) -> None:
        self.in_slot[player.slot] = player
        self.bodies.states[player.slot] = self.bodies.reports[player.slot] = 0.0
        self.bodies.states[player.slot, :3] = location
        player.location, player.velocity, player.events = rounded(location), ZERO, 0

    def move(self, players: list[Player]) -> list[tuple[Player, int, int]]:
        """Play a tick. Gives each who met something, the slot bumped and a count of touches."""
        orders, reports = self.bodies.orders, self.bodies.reports
        for player in players:
            spot = player.destination
            speed = WALK_SPEED if player.walking and player.may_walk else RUN_SPEED
            goal, speed = (spot.location, speed) if spot else (player.location, 0.0)
            orders[player.slot, : arena_arrays.PITCH] = (*goal, speed, player.wants_jump)
            player.wants_jump = False
        self.movers_active = move_bodies(
            self.geometry, self.movers, self.bodies, _slots(players), self.objects.arrays
        )
        meetings = []
        for player in players:
            x, y, z, vx, vy, vz, events, bumped, touches = reports[player.slot].tolist()
            player.location, player.velocity = Vector(x, y, z), Vector(vx, vy, vz)
            player.events = int(events)
            if touches or bumped >= 0:
                meetings.append((player, int(bumped), int(touches)))
        return meetings

    def look(self, players: list[Player]) -> None:
        orders, views = self.bodies.orders, self._views
        for player in players:
            slot = player.slot
            orders[slot, arena_arrays.PITCH], orders[slot, arena_arrays.YAW], _ = player.rotation
        lattice, arrays = self.level.lattice, self.objects.arrays
        look(self.geometry, lattice, self.movers, self.bodies, _slots(players), arrays, views)
        for player in players:
            others, count = views.counts[player.slot].tolist()
            entries = views.entries[player.slot, :count].tolist()
            player.in_sight = {self.in_slot[each >> 1]: bool(each & 1) for each in entries[:others]}
            player.things_seen = entries[others:]

    def trace(self, start: Vector, end: Vector) -> float:
        """The share of a ray that is clear."""
        return trace(self.geometry, self.movers, start[:], end[:], 0.0, 0.0)[0]

    def surface_between(self, start: Vector, end: Vector) -> tuple[Vector, Vector] | None:
        share, normal, solid = trace(self.geometry, self.movers, start[:], end[:], 0.0, 0.0)
        return None if solid < 0 else (rounded(start + (end - start) * share), rounded(normal))

    def safe_footing(self, location: Vector) -> Vector | None:
        """Where a body let go here comes to stand, unless there is no room or it is harmed."""
        return resting_place(self.geometry, self.movers, location, HARMED)


def _slots(players: list[Player]) -> np.ndarray:
    return np.array(sorted([player.slot for player in players]), np.int32)
