"""What a spectator sees of a game. No bot is ever told this."""

from dataclasses import dataclass
from typing import NamedTuple

from ebnlang.shooter.common.vector import Vector

POINTS_PER_HIT = 0.1
FLAG, POINT = "Flag", "Point"  # the classes of things that are not pickups


@dataclass(slots=True)
class Score:
    """A player's line on the scoreboard."""

    name: str
    team: int
    kills: int = 0
    suicides: int = 0
    deaths: int = 0
    hits: int = 0
    captures: int = 0  # of flags or of domination points

    @property
    def frags(self) -> int:
        return self.kills - self.suicides

    @property
    def score(self) -> float:
        """The thesis's: 1 for a kill and 0.1 for a hit."""
        return round(self.kills + POINTS_PER_HIT * self.hits, 1)


class Floor(NamedTuple):
    """A patch of level ground, seen from above."""

    height: float
    rings: list[list[tuple[float, float]]]  # its edge, then its holes
    kind: str = "ground"  # or "water", or "hazard"


class PlayerView(NamedTuple):
    id: str
    name: str
    team: int
    location: Vector
    yaw: int
    health: int  # 0 while dead
    armor: int
    weapon: str
    frags: int


class ThingView(NamedTuple):
    """A pickup, by its class name; or a FLAG or a POINT, with the team that owns it."""

    id: str
    class_name: str
    location: Vector
    present: bool
    team: int


class Scene(NamedTuple):
    players: list[PlayerView]
    things: list[ThingView]
    shots: list[tuple[Vector, Vector]]  # the segments that shots flew in the last tick
    team_scores: dict[int, int]
