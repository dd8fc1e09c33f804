"""Samples every surface that might be reached from the level's places, as a lattice of cells."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.entities import SCALE, MapReporter
from ebnlang.shooter.level.kernels.flood import CELLS, GATES, Flood, add_landings, flood_fill
from ebnlang.shooter.level.kernels.lattice import MOST_CLEARANCE
from ebnlang.shooter.level.kernels.level_arrays import (
    BODY_SIZE,
    CENTRE,
    DIRECTIONS,
    GROUNDED,
    HARMED,
    IN_WATER,
    IS_PAD,
    ON_PAD,
    SPACING,
    START,
    TARGET,
    TELEPORTED,
    TRIGGER,
    Floats,
    Geometry,
    Ints,
    Lattice,
    Triple,
    Z,
    triple,
)
from ebnlang.shooter.level.kernels.movement import step_body, teleport
from ebnlang.shooter.level.kernels.simulation import MOST_FLIGHT_TICKS
from ebnlang.shooter.level.kernels.slide_and_step import LONGEST_DROP
from ebnlang.shooter.level.places import standing_place
from ebnlang.source.progress import Progress

MOST_CELLS = 600_000  # a floor of about 12,000 by 12,000 map units; keeps a build within a gigabyte
_GATES_AT_ONCE = 30_000


class FloorScan(NamedTuple):
    lattice: Lattice
    gates: Ints  # pairs of cells that a jump, a drop, a lift or a swim might join
    entrances: Ints  # a cell, and a teleporter or pad beside it
    exits: dict[int, Ints]  # for such a trigger, the cells where its traveller might land
    onward: dict[int, list[int]]  # for a pad, the triggers that its traveller might steer into


def scan_floors(
    geometry: Geometry,
    movers: Floats,
    spawns: list[Vector],
    reporter: MapReporter,
    progress: Progress,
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
        return take_gates()[:, 1]

    exits: dict[int, Ints] = {}
    onward: dict[int, list[int]] = {}

    def follow(ends: Ints) -> None:
        """Find where each trigger among these leads, and each that it leads into."""
        pending = _triggers_among(ends)
        while pending:
            if (trigger := pending.pop(0)) not in exits:
                stops, met = _ends_of(geometry, movers, trigger)
                ends = np.concatenate([landings(*stop) for stop in stops])
                exits[trigger] = ends[ends >= 0]
                pending += (others := [*met, *_triggers_among(ends)])
                is_pad = geometry.triggers[trigger, IS_PAD]
                onward[trigger] = sorted(set(others) - {trigger}) if is_pad else []

    for spawn in spawns:
        follow(landings(triple(spawn), False))
    found, done = [take_gates()], 0
    while done < flood.counts[CELLS]:
        progress("Finding the floors", done, int(flood.counts[CELLS]))
        done = flood_fill(geometry, movers, flood, done, done + _GATES_AT_ONCE // 8)
        found.append(gates := take_gates())
        follow(gates[:, 1])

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
        onward,
    )


def _triggers_among(ends: Ints) -> list[int]:
    triggers: list[int] = np.unique(~ends[ends < 0]).tolist()
    return triggers


def flight_from(geometry: Geometry, movers: Floats, trigger: int) -> Iterator[tuple[Floats, int]]:
    """The body and its flags in each tick, as a trigger takes it unsteered from its middle."""
    row, body = geometry.triggers[trigger], np.zeros(BODY_SIZE)
    if not row[IS_PAD]:
        teleport(geometry, body, trigger)
    elif np.isfinite(row[START]):
        body[:3] = row[START:]
    else:
        middle = Vector(*row[CENTRE : CENTRE + 3])
        body[:3] = standing_place(geometry, movers, middle, 0.0) or middle
    for _ in range(MOST_FLIGHT_TICKS):
        flags = step_body(geometry, movers.copy(), body, triple(body), 0.0, False)
        yield body.copy(), flags
        if flags & HARMED or ((body[GROUNDED] or flags & IN_WATER) and not flags & ON_PAD):
            return


def _ends_of(
    geometry: Geometry, movers: Floats, trigger: int
) -> tuple[list[tuple[Triple, bool]], list[int]]:
    """Where a trigger takes a body, and whether it can steer from there; and the triggers met."""
    ticks = list(flight_from(geometry, movers, trigger))
    stops = [(triple(ticks[-1][0]), False)]
    met = [int(body[TRIGGER]) for body, flags in ticks if flags & (ON_PAD | TELEPORTED)]
    if not geometry.triggers[trigger, IS_PAD]:
        return [(triple(geometry.triggers[trigger, TARGET:]), False), *stops], met
    own = [body for body, _ in takewhile(lambda tick: tick[0][TRIGGER] == trigger, ticks)]
    if own:
        top = int(np.argmax([body[Z] for body in own]))
        stops.append((triple(own[top]), True))
        # No landing from a pad hurts, so a high flight also reaches floors far below its top.
        for body in own[top:]:
            if body[Z] < stops[-1][0][Z] - LONGEST_DROP / 2:
                stops.append((triple(body), True))
    return stops, [other for other in met if other != trigger][:1]


def _clearance(walks: Ints) -> Ints:
    clearance = np.zeros(len(walks), np.int32)
    for _ in range(MOST_CLEARANCE):
        clearance = (np.append(clearance, -1)[walks].min(axis=1) + 1).astype(np.int32)
    return clearance
