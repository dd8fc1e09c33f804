"""The level as seen from above: outlines of its ground, its water and what hurts."""

import numpy as np
import shapely

from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS
from ebnlang.shooter.common.scene import Floor
from ebnlang.shooter.level.kernels.level_arrays import LAVA, PIT, SPACING, WATER, Floats, Lattice
from ebnlang.shooter.level.solids import Solid

_BAND = 20.0  # ground within this much height is drawn as one floor
_ROUGHNESS = 15.0  # outlines are simplified by this much, which straightens a diagonal's steps
_LIQUIDS = {WATER: "water", LAVA: "hazard", PIT: "hazard"}
_SHORE = 40.0  # a liquid or a pit is drawn no farther than this beyond all the ground


def floors_of(lattice: Lattice, shown: np.ndarray, solids: list[Solid]) -> list[Floor]:
    """The ground under the cells that are shown, and the liquids round it; lowest first."""
    cells, columns = lattice.locations[shown], lattice.columns[shown]
    bands = np.round((cells[:, 2] - HALF_HEIGHT) / _BAND)
    floors = []
    for band in np.unique(bands):
        members = bands == band
        height = float(np.median(cells[members, 2])) - HALF_HEIGHT
        floors += _outlines(_footprints(cells[members], columns[members]), height, "ground")

    liquids: dict[tuple[str, float], list[shapely.Geometry]] = {}
    for solid in solids:
        if solid.contents in _LIQUIDS:
            key = _LIQUIDS[solid.contents], round(float(solid.hull.box[5]))
            liquids.setdefault(key, []).append(
                shapely.MultiPoint(solid.hull.corners[:, :2]).convex_hull
            )
    if liquids and len(cells):
        within = shapely.multipoints(cells[:, :2]).convex_hull.buffer(_SHORE)
        for (kind, height), shapes in liquids.items():
            floors += _outlines(shapely.union_all(shapes).intersection(within), height, kind)
    return sorted(floors, key=lambda floor: floor.height)


def _footprints(cells: Floats, columns: np.ndarray) -> shapely.Geometry:
    """What bodies in these cells cover, taking each unbroken row as one box."""
    firsts = np.flatnonzero(np.diff(columns, prepend=columns[0] - 2) > 1)
    reach = max(RADIUS, SPACING)
    low = np.minimum.reduceat(cells[:, :2], firsts) - reach
    high = np.maximum.reduceat(cells[:, :2], firsts) + reach
    return shapely.union_all(shapely.box(low[:, 0], low[:, 1], high[:, 0], high[:, 1]))


def _outlines(area: shapely.Geometry, height: float, kind: str) -> list[Floor]:
    return [
        Floor(
            round(height, 1),
            [
                [(round(x, 1), round(y, 1)) for x, y in ring.coords[:-1]]
                for ring in shapely.get_rings(part)
            ],
            kind,
        )
        for part in shapely.get_parts(shapely.simplify(area, _ROUGHNESS))
        if isinstance(part, shapely.Polygon) and not part.is_empty
    ]
