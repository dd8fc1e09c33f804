"""What passes between the server and the engine's process, all in Unreal's units."""

from typing import NamedTuple

from ebnlang.shooter.common.body import RADIUS
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector

TICS_PER_SECOND = 35

# Doom's body has a radius of 16. At this scale its step of 24 and its acceleration also come
# within 2% of Unreal's.
SCALE = RADIUS / 16
BODY_HEIGHT = 56 * SCALE
HIGHEST_STEP = 24 * SCALE
BARREL_RADIUS = 10 * SCALE
FULL_THRUST = 50 / 32 * SCALE * TICS_PER_SECOND  # the speed that one tic of running adds

LEVEL = "DM-Doom"
CLIENT = "Guest"  # the engine's name for the player that a Gamebots client steers

Point = tuple[float, float]


class Line(NamedTuple):
    start: Point
    end: Point
    blocking: bool


class Sector(NamedTuple):
    floor: float
    ceiling: float
    lines: list[Line]
    hurts: bool = False


class Thing(NamedTuple):
    """Something in the level. Its location is where the centre of a body standing there is."""

    number: int  # a player gets a new one with each life
    kind: str  # Doom's class
    location: Vector
    yaw: int = 0
    velocity: Vector = ZERO  # how it moved in the last tic


class LevelLayout(NamedTuple):
    """The level, as a match finds it."""

    sectors: list[Sector]
    pickups: list[Thing]  # the engine lists them even while they are taken
    barrels: list[Vector]


class Controls(NamedTuple):
    """What the client does for one tic. It turns first, and then thrusts."""

    thrust: Vector = ZERO  # speed to add, of at most FULL_THRUST
    pitch: float = 0.0  # rotation units to turn by
    yaw: float = 0.0
    attack: bool = False
    jump: bool = False
    slot: int | None = None  # of a weapon to take up
    add_bot: bool = False


class ClientPlayer(NamedTuple):
    body: Thing
    rotation: Rotation
    momentum: Vector  # how it will move in the next tic, before any thrust
    health: int
    armor: int
    slot: int  # of the weapon in hand
    ready: bool  # to fire
    ammo: dict[int, int]  # by the slot of each weapon that it owns
    damage_taken: int  # since the engine started
    damage_done: int

    @property
    def alive(self) -> bool:
        return self.health > 0


class Frame(NamedTuple):
    """The game after one tic."""

    client: ClientPlayer
    rivals: dict[int, Thing]  # the living
    missiles: list[Thing]
    wounds: list[Vector]  # where blood flew in this tic
    blasts: list[Vector]  # barrels that are blowing up
    on_screen: frozenset[int]
    notices: list[str]
    frags: dict[str, int]  # by name, in the order of joining
