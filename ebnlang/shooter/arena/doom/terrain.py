"""The shape of the level, from the engine's sectors: what blocks a body and what blocks sight.

A Doom level has one floor at each point, so walking is a two-dimensional problem.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from ebnlang.shooter.arena.doom.frames import (
    BARREL_RADIUS,
    BODY_HEIGHT,
    HIGHEST_STEP,
    LevelLayout,
    Line,
    Sector,
)
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS
from ebnlang.shooter.common.scene import Floor
from ebnlang.shooter.common.vector import Vector

Points = NDArray[np.float64]  # (n, 2) on the flat, or (n, 3)
Truths = NDArray[np.bool_]

# Clearances. A body is a square, and so are the margins.
TIGHT = RADIUS - 1  # a body that leans on a wall is still clear of it
ROOMY = RADIUS + 8
GOAL_TOLERANCE = 2 * RADIUS  # a goal this near to where a body can stand is as good as reached
WALL_CONTACT_DISTANCE = 1.5 * RADIUS  # from a body's centre to a wall, even at the square's corner


def grown(shape: Any, margin: float) -> Any:
    return shapely.buffer(shape, margin, cap_style="square", join_style="mitre")


class Terrain:
    def __init__(self, layout: LevelLayout) -> None:
        self._sectors = layout.sectors
        self._areas = [_area(sector) for sector in layout.sectors]
        self._area_index = shapely.STRtree(self._areas)
        sides: dict[Line, list[int]] = defaultdict(list)
        for index, sector in enumerate(layout.sectors):
            for line in sector.lines:
                sides[line].append(index)

        walls, ledges, screens = [], [], []
        for line, indices in sides.items():
            by_height = sorted(indices, key=lambda index: layout.sectors[index].floor)
            low, high = layout.sectors[by_height[0]], layout.sectors[by_height[-1]]
            top = min(low.ceiling, high.ceiling) if len(indices) > 1 else high.floor
            if top == high.floor or (low.floor, low.ceiling) != (high.floor, high.ceiling):
                screens.append((*line.start, *line.end, high.floor, top))
            if line.blocking or top - high.floor < BODY_HEIGHT:
                walls.append(shapely.LineString(line[:2]))
            elif high.floor - low.floor > HIGHEST_STEP:
                ledges.append(_with_top_on_the_left(line, self._areas[by_height[-1]]))
        self._screens = np.array(screens)
        self._ledges = np.array(ledges).reshape(-1, 2, 2)
        ledge_lines = np.asarray(shapely.linestrings(self._ledges))

        barrels = [grown(shapely.Point(barrel[:2]), BARREL_RADIUS) for barrel in layout.barrels]
        # Holes are filled in: no item on an island is worth crossing the hazard for.
        hazards = [
            shapely.Polygon(part.exterior)
            for area, sector in zip(self._areas, layout.sectors, strict=True)
            for part in shapely.get_parts(area)
            if sector.hurts
        ]
        self._solids = shapely.union_all([*walls, *ledge_lines, *barrels])
        self._obstacles = [*walls, *barrels, *hazards]
        self._ground = shapely.union_all(self._areas)
        self._free = {margin: self.free_space(margin) for margin in (TIGHT, ROOMY)}
        self._ledge_zones = {margin: grown(ledge_lines, margin) for margin in (TIGHT, ROOMY)}
        self._standing_room = self.free_space(RADIUS)
        for shapes in (*self._free.values(), *self._ledge_zones.values()):
            shapely.prepare(shapes)

    def free_space(self, margin: float) -> Any:
        """Where a body's centre is at least `margin` from every obstacle."""
        return self._ground.difference(shapely.union_all(grown(self._obstacles, margin)))

    def standing_at(self, x: float, y: float) -> Vector:
        index = self._area_index.nearest(shapely.Point(x, y))
        return Vector(x, y, self._sectors[index].floor + HALF_HEIGHT)

    def footing(self, place: Vector) -> Vector:
        """The nearest place that is clear of obstacles, at the same height."""
        if shapely.intersects_xy(self._free[TIGHT], place.x, place.y):
            return place
        x, y = shapely.shortest_line(self._standing_room, shapely.Point(place[:2])).coords[0]
        return Vector(x, y, place.z)

    def approach(self, goal: Vector) -> Vector | None:
        """Where to stand to have reached a goal, unless it is deep in a wall or a hazard."""
        place = self.footing(goal)
        return place if place.distance_to(goal) <= GOAL_TOLERANCE else None

    def can_run(self, starts: Points, ends: Points, margin: float = TIGHT) -> Truths:
        """For each straight run. One start, or one end, may stand for all."""
        starts, ends = np.broadcast_arrays(starts[..., :2], ends[..., :2])
        runs = shapely.linestrings(np.stack([starts, ends], axis=1))
        clear: Truths = shapely.covers(self._free[margin], runs)
        for (start, end), zone in zip(self._ledges, self._ledge_zones[margin], strict=True):
            along = (end - start) / np.hypot(*(end - start))
            from_below = _cross(along, starts - start) < -TIGHT
            clear &= ~(from_below & shapely.intersects(zone, runs))
        return clear

    def can_see(self, eye: Vector, targets: Points) -> Truths:
        rays = (targets - np.array(eye))[:, None, :]
        starts = self._screens[:, 0:2] - eye[:2]
        spans = self._screens[:, 2:4] - self._screens[:, 0:2]
        with np.errstate(divide="ignore", invalid="ignore"):  # parallel lines never meet
            slant = _cross(rays, spans)
            along_ray, along_line = _cross(starts, spans) / slant, _cross(starts, rays) / slant
            height = eye.z + along_ray * rays[..., 2]
        meets = (along_ray > 0) & (along_ray < 1) & (along_line >= 0) & (along_line <= 1)
        shut = (height <= self._screens[:, 4]) | (height >= self._screens[:, 5])
        return np.asarray(~(meets & shut).any(axis=1))

    def wall_normal(self, place: Vector) -> Vector | None:
        """Of the wall, ledge or barrel that a body there touches."""
        x, y = shapely.shortest_line(self._solids, shapely.Point(place[:2])).coords[0]
        away = Vector(place.x - x, place.y - y, 0.0)
        return away.unit if 0 < away.length < WALL_CONTACT_DISTANCE else None

    def floors(self) -> list[Floor]:
        alike = defaultdict(list)
        for sector, area in zip(self._sectors, self._areas, strict=True):
            alike[sector.floor, "hazard" if sector.hurts else "ground"].append(area)
        return [
            Floor(height, [ring.coords[:-1] for ring in shapely.get_rings(patch)], kind)
            for (height, kind), areas in sorted(alike.items())
            for patch in shapely.get_parts(shapely.union_all(areas).simplify(0))
        ]


def as_points(places: Sequence[Vector]) -> Points:
    return np.array(places, dtype=np.float64).reshape(-1, 3)


def _area(sector: Sector) -> Any:
    # A line with this sector on both sides is listed twice, and is no part of its edge.
    edges = [line[:2] for line in sector.lines if sector.lines.count(line) == 1]
    return shapely.build_area(shapely.node(shapely.MultiLineString(edges)))


def _with_top_on_the_left(line: Line, top: Any) -> Points:
    ends = np.array(line[:2])
    along_x, along_y = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
    x, y = ends.mean(axis=0)
    return ends if shapely.contains_xy(top, x - along_y, y + along_x) else ends[::-1]


def _cross(first: Points, second: Points) -> Points:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
