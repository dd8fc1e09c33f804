"""Packs solids into flat arrays under bounding volume hierarchies, so a trace skips most."""

import numpy as np

from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.level.kernels.level_arrays import (
    CLIP,
    Floats,
    Geometry,
    Ints,
)

_FALL_BELOW = 200.0  # how far under the lowest solid the world ends


def pack_geometry(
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
    high, low = (
        np.maximum.accumulate(boxes[..., 3:], axis=1),
        np.minimum.accumulate(boxes[..., :3], axis=1),
    )
    x, y, z = (high - low + HALF_HEIGHT)[:, :-1].transpose(2, 0, 1)
    surfaces: Floats = x * y + y * z + z * x
    return surfaces
