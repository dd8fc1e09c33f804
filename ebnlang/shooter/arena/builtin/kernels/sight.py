"""Finds what every player sees, and which of it can be run to in a straight line.

With d the offset from the eyes and f the unit facing, a point is seen if |d| <= SIGHT_RANGE,
d.f >= VIEW_CONE_COSINE |d|, and no solid lies between.
"""

import math

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import (
    PITCH,
    YAW,
    Bodies,
    ObjectArrays,
    Views,
    kernel,
)
from ebnlang.shooter.common.body import EYE_HEIGHT, SIGHT_RANGE, VIEW_CONE_COSINE
from ebnlang.shooter.common.vector import UNITS_PER_RADIAN
from ebnlang.shooter.level.kernels.collision import occluder, trace
from ebnlang.shooter.level.kernels.lattice import cell_at, in_reach
from ebnlang.shooter.level.kernels.level_arrays import (
    OWNER,
    Floats,
    Geometry,
    Ints,
    Lattice,
    Triple,
    X,
    Y,
    Z,
    as_int64,
)


@kernel
def _in_cone(eyes: Triple, facing: Triple, place: Triple) -> bool:
    dx, dy, dz = place[0] - eyes[0], place[1] - eyes[1], place[2] - eyes[2]
    ahead = dx * facing[0] + dy * facing[1] + dz * facing[2]
    square = dx * dx + dy * dy + dz * dz
    return ahead >= 0 and square <= SIGHT_RANGE**2 and ahead * ahead >= VIEW_CONE_COSINE**2 * square


@kernel
def look(
    geometry: Geometry,
    lattice: Lattice,
    movers: Floats,
    bodies: Bodies,
    slots: Ints,
    objects: ObjectArrays,
    views: Views,
) -> None:
    states, places = bodies.states, objects.locations
    for slot in slots:
        views.cells[slot] = cell_at(lattice, (states[slot, X], states[slot, Y], states[slot, Z]))
    for slot in slots:
        eyes = (states[slot, X], states[slot, Y], states[slot, Z] + EYE_HEIGHT)
        pitch = bodies.orders[slot, PITCH] / UNITS_PER_RADIAN
        yaw = bodies.orders[slot, YAW] / UNITS_PER_RADIAN
        facing = (math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch))
        entries, occluders = views.entries[slot], views.occluders[slot]
        cell, count = as_int64(views.cells[slot]), 0
        for other in slots:
            for height in (EYE_HEIGHT, 0.0):  # a head shows over a low wall
                place = (states[other, X], states[other, Y], states[other, Z] + height)
                if (
                    other != slot
                    and _in_cone(eyes, facing, place)
                    and trace(geometry, movers, eyes, place, 0.0, 0.0)[2] < 0
                ):
                    entries[count] = 2 * other + in_reach(
                        lattice, cell, as_int64(views.cells[other])
                    )
                    count += 1
                    break
        views.counts[slot, 0] = count

        for index in range(len(places)):
            place = (places[index, X], places[index, Y], places[index, Z])
            if not (objects.states[index] and _in_cone(eyes, facing, place)):
                continue
            mover = objects.movers[index]
            # A mover's location is inside it, so the nearest solid is needed, not just any.
            solid = occluder(geometry, movers, eyes, place, occluders[index] if mover < 0 else -1)
            occluders[index] = solid
            if solid < 0 or (mover >= 0 and geometry.solids[solid, OWNER] == mover):
                entries[count] = 2 * index + in_reach(lattice, cell, as_int64(objects.cells[index]))
                count += 1
        views.counts[slot, 1] = count
