"""Writes a level as a Quake `.map` file, from rooms, boxes, stairs, ramps and entities.

Units are Quake's, which loading scales by 1.25: a player is 28 wide and 63 tall, and climbs 20.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from ebnlang.shooter.level.entities import ORIGIN_HEIGHT

Point = tuple[float, float, float]
Span = tuple[float, float]
Box = tuple[Span, Span, Span]

WALL_THICKNESS = 32
STEP_RISE = 16


# The faces of a box, by its corners: bit 0 of a corner's number is x, bit 1 is y and bit 2 is z.
BOX_FACES = ((0, 2, 4), (1, 3, 5), (0, 1, 4), (2, 3, 6), (0, 1, 2), (4, 5, 6))
# A wedge: its foot (0, 1), and the bottom (2, 3) and top (4, 5) of its tall end.
WEDGE_FACES = ((0, 1, 2), (2, 3, 4), (0, 1, 4), (0, 2, 4), (1, 3, 5))


class Blueprint:
    """Rooms are hollowed out of solid rock, so a level is always sealed."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._rooms: list[Box] = []
        self._brushes: list[str] = []
        self._entities: list[str] = []
        self._quarter_turns = 0

    @contextmanager
    def turned(self, degrees: int) -> Iterator["Blueprint"]:
        """Whatever is added meanwhile is turned about the origin, by a multiple of 90 degrees."""
        self._quarter_turns += degrees // 90
        try:
            yield self
        finally:
            self._quarter_turns -= degrees // 90

    def room(self, x: Span, y: Span, z: Span) -> None:
        """Open space. Rooms that touch or overlap are joined."""
        xs, ys, zs = zip(*map(self._placed, _corners((x, y, z))), strict=True)
        self._rooms.append(((min(xs), max(xs)), (min(ys), max(ys)), (min(zs), max(zs))))

    def box(self, x: Span, y: Span, z: Span, texture: str = "stone") -> None:
        """A solid block, or with a texture such as `*lava` or `*water`, a liquid."""
        self._brushes.append(self._box_brush((x, y, z), texture))

    def stairs(self, x: Span, y: Span, z: Span, along: str) -> None:
        """Steps that climb from the first end of the axis `along` to its second end."""
        steps = round((z[1] - z[0]) / STEP_RISE)
        treads = np.linspace(*(x if along == "x" else y), steps + 1).round()
        for step, tread in enumerate(pairwise(treads), 1):
            height = (z[0], z[0] + (z[1] - z[0]) * step / steps)
            self.box(*((tread, y) if along == "x" else (x, tread)), height, "step")

    def ramp(self, x: Span, y: Span, z: Span, along: str) -> None:
        """A slope that climbs as `stairs` do."""
        (foot, head), sides = (x, y) if along == "x" else (y, x)
        corners = [
            self._placed((run, side, height) if along == "x" else (side, run, height))
            for run, height in ((foot, z[0]), (head, z[0]), (head, z[1]))
            for side in sides
        ]
        self._brushes.append(_brush(corners, WEDGE_FACES, "step"))

    def put(self, classname: str, x: float, y: float, floor: float = 0, **keys: object) -> None:
        """An entity that stands on the floor at that height."""
        origin = _numbers(self._placed((x, y, floor + ORIGIN_HEIGHT)))
        self._entities.append(_entity({"classname": classname, "origin": origin, **keys}))

    def spawn(
        self,
        x: float,
        y: float,
        floor: float = 0,
        angle: int = 0,
        classname: str = "info_player_deathmatch",
    ) -> None:
        self.put(classname, x, y, floor, angle=(angle + 90 * self._quarter_turns) % 360)

    def volume(self, classname: str, x: Span, y: Span, z: Span, **keys: object) -> None:
        """An entity with a shape: a door, a lift or a trigger."""
        texture = "trigger" if classname.startswith("trigger") else "metal"
        brush = self._box_brush((x, y, z), texture)
        self._entities.append(_entity({"classname": classname, **keys}, [brush]))

    def text(self) -> str:
        rock = [_brush(_corners(box), BOX_FACES, "wall") for box in _rock_around(self._rooms)]
        world = _entity({"classname": "worldspawn", "message": self._title}, rock + self._brushes)
        return "\n".join([world, *self._entities]) + "\n"

    def _box_brush(self, box: Box, texture: str) -> str:
        return _brush([self._placed(corner) for corner in _corners(box)], BOX_FACES, texture)

    def _placed(self, point: Point) -> Point:
        x, y, z = point
        for _ in range(self._quarter_turns % 4):
            x, y = -y, x
        return x, y, z


def _corners(box: Box) -> list[Point]:
    return [(x, y, z) for z in box[2] for y in box[1] for x in box[0]]


def _numbers(point: Sequence[float]) -> str:
    return " ".join(f"{value + 0:g}" for value in point)  # adding 0 turns -0 into 0


def _brush(corners: list[Point], faces: Sequence[tuple[int, ...]], texture: str) -> str:
    points = np.array(corners, dtype=float)
    lines = []
    for face in faces:
        a, b, c = points[list(face)]
        if np.cross(a - b, c - b) @ (b - points.mean(axis=0)) < 0:
            a, c = c, a  # the order of the points tells which side is outside
        lines.append(f"( {_numbers(a)} ) ( {_numbers(b)} ) ( {_numbers(c)} ) {texture} 0 0 0 1 1")
    return "\n".join(["{", *lines, "}"])


def _entity(keys: dict[str, object], brushes: Sequence[str] = ()) -> str:
    return "\n".join(["{", *(f'"{key}" "{value}"' for key, value in keys.items()), *brushes, "}"])


def _rock_around(rooms: list[Box]) -> Iterator[Box]:
    """Cut space along every wall, then gather the cells outside the rooms into large boxes."""
    cuts = []
    for axis in range(3):
        walls = sorted({end for room in rooms for end in room[axis]})
        cuts.append([walls[0] - WALL_THICKNESS, *walls, walls[-1] + WALL_THICKNESS])
    rock = np.ones([len(walls) - 1 for walls in cuts], dtype=bool)
    for room in rooms:
        rock[tuple(slice(*map(cuts[axis].index, room[axis])) for axis in range(3))] = False

    # Lowest cells first, so that a floor is one slab.
    for z, y, x in np.argwhere(rock.T):
        if not rock[x, y, z]:
            continue
        cells = [slice(index, index + 1) for index in (x, y, z)]
        for axis in range(3):
            while cells[axis].stop < rock.shape[axis]:
                wider = cells.copy()
                wider[axis] = slice(cells[axis].start, cells[axis].stop + 1)
                if not rock[tuple(wider)].all():
                    break
                cells = wider
        rock[tuple(cells)] = False
        xs, ys, zs = ((cuts[a][cells[a].start], cuts[a][cells[a].stop]) for a in range(3))
        yield xs, ys, zs
