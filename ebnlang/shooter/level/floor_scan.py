"""Samples every surface that might be reached from the level's places, as a lattice of cells."""

from typing import NamedTuple

import numpy as np

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.entities import SCALE, Reporter
from ebnlang.shooter.level.kernels.flood import CELLS, GATES, Flood, add_landings, flood_fill
from ebnlang.shooter.level.kernels.lattice import MOST_CLEARANCE
from ebnlang.shooter.level.kernels.level_arrays import (
    BODY_SIZE,
    CENTRE,
    DIRECTIONS,
    GROUNDED,
    HARMED,
    IS_PAD,
    SPACING,
    TARGET,
    Floats,
    Geometry,
    Ints,
    Lattice,
    Triple,
    triple,
)
from ebnlang.shooter.level.kernels.movement import step_body
from ebnlang.shooter.level.places import standing_place
from ebnlang.source.progress import Progress

MOST_CELLS = 600_000  # a floor of about 12,000 by 12,000 map units; keeps a build within a gigabyte
_GATES_AT_ONCE = 30_000
_LONGEST_FLIGHT = 200  # ticks


class FloorScan(NamedTuple):
    lattice: Lattice
    gates: Ints  # pairs of cells that a jump, a drop, a lift or a swim might join
    entrances: Ints  # a cell, and a teleporter or pad beside it
    exits: dict[int, Ints]  # for such a trigger, the cells where its traveller might land


def scan_floors(
    geometry: Geometry, movers: Floats, spawns: list[Vector], reporter: Reporter, progress: Progress
) -> FloorScan:
    room = MOST_CELLS + 9 * _GATES_AT_ONCE
    flood = Flood(
        np.zeros((room, 3)),
        np.zeros((room, len(DIRECTIONS)), np.int32),
        np.zeros(room, np.int64),
        np.zeros(2_000_003, np.int32),
        np.zeros((_GATES_AT_ONCE, 2), np.int32),
        np.zeros(2, np.int64),
    )

    def take_gates() -> Ints:
        gates = flood.gates[: flood.counts[GATES]].copy()
        flood.counts[GATES] = 0
        if flood.counts[CELLS] > MOST_CELLS:
            x, y, z = (flood.locations[MOST_CELLS] / SCALE).round()
            area = f"{MOST_CELLS * (SPACING / SCALE) ** 2:,.0f} square units of floor"
            raise reporter.error(
                None,
                f"a level may have at most {area}; this one passes that at ({x:g} {y:g} {z:g})",
            )
        return gates

    def landings(at: Triple, flies: bool) -> Ints:
        add_landings(geometry, movers, flood, at, flies)
        cells = take_gates()[:, 1]
        return cells[cells >= 0]

    for spawn in spawns:
        landings(triple(spawn), False)
    found, exits, done = [take_gates()], {}, 0
    while done < flood.counts[CELLS]:
        progress("Finding the floors", done, int(flood.counts[CELLS]))
        done = flood_fill(geometry, movers, flood, done, done + _GATES_AT_ONCE // 8)
        found.append(gates := take_gates())
        for trigger in np.unique(~gates[gates[:, 1] < 0, 1]).tolist():
            if trigger not in exits:
                ends = _ends_of(geometry, movers, trigger)
                exits[trigger] = np.concatenate([landings(*end) for end in ends])

    order = np.argsort(flood.columns[:done], kind="stable")
    renamed = np.append(np.argsort(order), -1).astype(np.int32)
    walks = renamed[flood.walks[order]]
    lattice = Lattice(
        flood.locations[order].round(2), walks, _clearance(walks), flood.columns[order]
    )
    gates = np.concatenate(found)
    plain, entrances = gates[gates[:, 1] >= 0], gates[gates[:, 1] < 0]
    entrances = np.column_stack([renamed[entrances[:, 0]], ~entrances[:, 1]])
    return FloorScan(
        lattice,
        renamed[plain],
        np.unique(entrances, axis=0),
        {t: renamed[c] for t, c in exits.items()},
    )


def _ends_of(geometry: Geometry, movers: Floats, trigger: int) -> list[tuple[Triple, bool]]:
    """Where a trigger takes a body, and whether it can steer from there."""
    target = triple(geometry.triggers[trigger, TARGET:])
    if not geometry.triggers[trigger, IS_PAD]:
        return [(target, False)]
    body = np.zeros(BODY_SIZE)
    centre = Vector(*geometry.triggers[trigger, CENTRE : CENTRE + 3])
    body[:3] = standing_place(geometry, movers, centre, 0.0) or centre
    top = triple(body)
    for _ in range(_LONGEST_FLIGHT):
        flags = step_body(geometry, movers.copy(), body, target, 0.0, False)
        top = max(top, triple(body), key=lambda point: point[2])
        if flags & HARMED or body[GROUNDED]:
            break
    return [(triple(body), False), (top, True)]


def _clearance(walks: Ints) -> Ints:
    clearance = np.zeros(len(walks), np.int32)
    for _ in range(MOST_CLEARANCE):
        clearance = (np.append(clearance, -1)[walks].min(axis=1) + 1).astype(np.int32)
    return clearance
