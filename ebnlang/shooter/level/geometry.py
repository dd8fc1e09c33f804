"""Builds the level's Geometry: solids under bounding volume hierarchies, movers and triggers."""

import math
from collections import defaultdict

import numpy as np

from ebnlang.shooter.common.body import GRAVITY, HALF_HEIGHT, STEP_HEIGHT
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import ZERO, Vector
from ebnlang.shooter.level.entities import SCALE, Entity, MapReporter
from ebnlang.shooter.level.kernels.collision import is_free, zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    CENTRE,
    CLIP,
    FRACTION,
    IS_LIFT,
    IS_PAD,
    IS_WIND,
    PAD,
    START,
    TARGET,
    TELEPORTER,
    THROW,
    WANTED,
    Floats,
    Geometry,
    Ints,
    Triple,
    triple,
)
from ebnlang.shooter.level.kernels.movement import PAD_PULL
from ebnlang.shooter.level.kernels.slide_and_step import fall
from ebnlang.shooter.level.places import origin_of, standing_place, yaw_of
from ebnlang.shooter.level.solids import MOVERS, Solid

_SLOWEST_DOOR = 0.5  # seconds; a bot that waits longer takes the door for a wall
_LIFT_SPEEDS = (150.0, 400.0)  # slower looks like being stuck; faster would leave its rider behind
_LIFT_WIDTH = 48 * SCALE  # a door this broad each way that moves upright is a lift
_STARTS_OPEN = 1  # a bit of a door's spawnflags
_FALL_BELOW = 200.0  # how far under the lowest solid the world ends
_NOWHERE = (math.inf, math.inf, math.inf)
_QUAKE_GRAVITY, _QUAKE_FASTEST = 800.0, 2000.0  # the speed is a limit along each axis
_SPEED_SCALE = math.sqrt(SCALE * GRAVITY / _QUAKE_GRAVITY)  # so that a flight keeps its shape
_EXIT_SPEED = 400 * _SPEED_SCALE  # Quake III's, which an exit with no safe floor below relies on
_TRIGGER_REACH = 0.5  # so that a body touches a trigger that is flush with a wall or a slope


def geometry_of(solids: list[Solid], entities: list[Entity], reporter: MapReporter) -> Geometry:
    parts = defaultdict(list)
    for solid in solids:
        parts[id(solid.entity)].append(solid)
    named = {
        e.keys["targetname"]: e
        for e in reversed(entities)
        if "targetname" in e.keys and "origin" in e.keys
    }
    movers: list[list[float]] = []
    triggers: list[list[float]] = []
    rows: list[tuple[Floats, Floats, int, int]] = []
    for group in parts.values():
        entity, owner = group[0].entity, -1
        corners = np.array([solid.hull.box for solid in group]).reshape(-1, 3)
        low, high = Vector(*corners.min(axis=0)), Vector(*corners.max(axis=0))
        shift = travel = ZERO
        if entity.kind in MOVERS:
            shift, travel, seconds, is_lift = _motion(entity, high - low, reporter)
            if travel.length:
                owner, rate = len(movers), TICK_SECONDS / max(seconds, TICK_SECONDS)
                movers.append([*(low + shift), *(high + shift), *travel, rate, is_lift])
        elif group[0].contents in (TELEPORTER, PAD):
            is_pad = group[0].contents == PAD
            is_wind = is_pad and not entity.keys.get("target")
            target = _wind(entity, reporter) if is_wind else _target(entity, named, reporter)
            if target is None:
                continue
            owner = len(triggers)
            centre, half_span = (low + high) / 2, (high.z - low.z) / 2
            triggers.append([*centre, *target, half_span, is_pad, is_wind, 0.0, *_NOWHERE])
        for solid in group:
            planes, box = solid.hull.planes, solid.hull.box
            if entity.kind in MOVERS:
                planes = np.column_stack([planes[:, :3], planes[:, 3] + planes[:, :3] @ shift])
                swept = np.append(np.minimum(travel, 0), np.maximum(travel, 0))
                box = box + np.tile(shift, 2) + swept
            elif solid.contents in (TELEPORTER, PAD):
                planes = np.column_stack([planes[:, :3], planes[:, 3] + _TRIGGER_REACH])
                box = box + np.repeat([-_TRIGGER_REACH, _TRIGGER_REACH], 3)
            rows.append((planes, box, solid.contents, owner))
    if not any(contents <= CLIP for _, _, contents, _ in rows):
        raise reporter.error(None, "the level has no solid brushes")

    geometry = _pack(
        rows, np.array(movers).reshape(-1, 11), np.array(triggers).reshape(-1, START + 3)
    )
    for index, trigger in enumerate(geometry.triggers):
        if not trigger[IS_PAD]:
            exit_ = trigger[TARGET : TARGET + 3]
            exit_[:] = standing_place(geometry, open_movers(geometry), Vector(*exit_), 0.0) or exit_
            _, stands, onward = fall(geometry, open_movers(geometry), triple(exit_))
            trigger[THROW] = 0.0 if stands or onward >= 0 else _EXIT_SPEED
        elif not trigger[IS_WIND]:
            trigger[START:] = _start_of(geometry, index)
    return geometry


def _start_of(geometry: Geometry, pad: int) -> Triple:
    """The lowest room for a body over the pad's middle, if the pad takes it there."""
    x, y, z = triple(geometry.triggers[pad, CENTRE:].round(2))
    above = ((x, y, z + rise) for rise in range(int(PAD_PULL)))
    room = next((at for at in above if is_free(geometry, at)), None)
    return room if room and zones_at(geometry, room)[1] == pad else _NOWHERE


def open_movers(geometry: Geometry) -> Floats:
    """Movers as a runner finds them: doors open for good, and lifts at rest."""
    movers = np.zeros((len(geometry.movers), 2))
    doors = geometry.movers[:, IS_LIFT] == 0
    movers[doors, FRACTION], movers[doors, WANTED] = 1.0, math.inf
    return movers


def _motion(
    entity: Entity, size: Vector, reporter: MapReporter
) -> tuple[Vector, Vector, float, bool]:
    """Its offset when at rest, its travel, the seconds for that, and if it is a lift."""
    lip = reporter.number(entity, "lip", 8) * SCALE
    speed = abs(reporter.number(entity, "speed", 200)) * SCALE or 1.0
    lift_speed = min(max(speed, _LIFT_SPEEDS[0]), _LIFT_SPEEDS[1])
    if entity.kind == "func_plat":
        height = abs(reporter.number(entity, "height", 0) * SCALE or size.z - lip)
        return Vector(0, 0, -height), Vector(0, 0, height), height / lift_speed, True
    direction = reporter.direction(entity)
    travel = direction * max(Vector(*map(abs, direction)).dot(size) - lip, 0.0)
    starts_open = reporter.flags(entity) & _STARTS_OPEN
    is_broad, is_slab = min(size.x, size.y) >= _LIFT_WIDTH, size.z < HALF_HEIGHT
    is_platform = is_broad and (travel.z < 0 or starts_open or is_slab or lip < 0)
    if is_platform and (height := abs(travel.z)) > max(STEP_HEIGHT, travel.flat.length):
        reporter.warn(entity.line, "this door is taken for a lift")
        return Vector(0, 0, min(travel.z, 0)), Vector(0, 0, height), height / lift_speed, True
    if starts_open:  # nothing here presses its button: a bridge stays out, and a trap stays open
        reporter.warn(entity.line, "this door starts open, and is kept still")
        return ZERO if is_broad and is_slab else travel, ZERO, 0.0, False
    if entity.keys.get("targetname") or reporter.number(entity, "health", 0):
        reporter.warn(entity.line, "this door waits for a trigger or a shot; it opens for anyone")
    return ZERO, travel, min(travel.length / speed, _SLOWEST_DOOR), False


def _target(entity: Entity, named: dict[str, Entity], reporter: MapReporter) -> list[float] | None:
    """Where a teleporter or a pad sends a body, and the yaw there."""
    name = entity.keys.get("target")
    if name in named and (origin := origin_of(named[name], reporter)):
        return [*origin, yaw_of(named[name], reporter)]
    reporter.warn(
        entity.line,
        f"the target {name or ''!r} of this {entity.kind} is not in the level; it is left out",
    )
    return None


def _wind(entity: Entity, reporter: MapReporter) -> list[float]:
    """Quake's pushes have a direction and a speed, in tens of units a second, for a target."""
    if not {"angle", "angles"} & entity.keys.keys():
        reporter.warn(entity.line, "this trigger_push has no target or angle; it blows along x")
    velocity = reporter.direction(entity) * ((reporter.number(entity, "speed", 0) or 1000) * 10)
    return [*np.clip(velocity, -_QUAKE_FASTEST, _QUAKE_FASTEST) * _SPEED_SCALE, 0.0]


def _pack(
    rows: list[tuple[Floats, Floats, int, int]], movers: Floats, triggers: Floats
) -> Geometry:
    planes, boxes, contents, owners = zip(*rows, strict=True)
    ends = np.cumsum([len(each) for each in planes])
    solids = np.column_stack([np.append(0, ends[:-1]), ends, contents, owners]).astype(np.int32)
    every_box = np.array(boxes)
    blocks = np.array(contents) <= CLIP
    first_zone = 2 * int(blocks.sum()) - 1
    size = first_zone + max(2 * int((~blocks).sum()) - 1, 0)
    tree_boxes, branches = np.zeros((size, 6)), np.zeros((size, 2), np.int32)
    _build_tree(every_box, np.flatnonzero(blocks), 0, tree_boxes, branches)
    if not blocks.all():
        _build_tree(every_box, np.flatnonzero(~blocks), first_zone, tree_boxes, branches)
    bottom = float(every_box[:, 2].min()) - _FALL_BELOW
    return Geometry(
        tree_boxes, branches, np.concatenate(planes), solids, movers, triggers, first_zone, bottom
    )


def _build_tree(
    boxes: Floats, solids: np.ndarray, root: int, tree_boxes: Floats, branches: Ints
) -> None:
    """Lay out a tree depth first, splitting where the halves' surfaces are least."""
    pending = [(root, solids)]
    while pending:
        node, members = pending.pop()
        own = boxes[members]
        if len(members) == 1:
            tree_boxes[node], branches[node] = own[0], (node + 1, members[0])
            continue
        tree_boxes[node, :3], tree_boxes[node, 3:] = own[:, :3].min(axis=0), own[:, 3:].max(axis=0)
        branches[node] = node + 2 * len(members) - 1, -1
        cut = len(members) // 2
        if len(members) > 3:
            orders = np.argsort(own[:, :3] + own[:, 3:], axis=0, kind="stable").T
            counts = np.arange(1, len(members))
            ordered = own[orders]
            costs = _surfaces(ordered) * counts + (_surfaces(ordered[:, ::-1]) * counts)[:, ::-1]
            costs *= 1 + 1e-6 * np.abs(counts - cut)  # equal boxes still split evenly
            axis, last = divmod(int(costs.argmin()), len(counts))
            members, cut = members[orders[axis]], last + 1
        pending += [(node + 1, members[:cut]), (node + 2 * cut, members[cut:])]


def _surfaces(boxes: Floats) -> Floats:
    """Half the surface round the first box, the first two, and so on, grown by a body."""
    high = np.maximum.accumulate(boxes[..., 3:], axis=1)
    low = np.minimum.accumulate(boxes[..., :3], axis=1)
    x, y, z = (high - low + HALF_HEIGHT)[:, :-1].transpose(2, 0, 1)
    surfaces: Floats = x * y + y * z + z * x
    return surfaces
