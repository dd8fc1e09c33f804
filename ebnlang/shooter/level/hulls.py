"""Convex solids from brushes and patches: their planes, boxes, and the bevels for a swept box."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ebnlang.shooter.level.entities import FARTHEST
from ebnlang.shooter.level.kernels.level_arrays import Floats

MOST_FACES = 128  # finding the edges takes time by the cube of this
_TOLERANCE = 0.01
_BATCH = 1 << 19  # numbers in the largest array of a batch
_PATCH_ERROR = 4.0  # how far a facet may lie from the curve
_MOST_CUTS = 6  # of one Bézier piece, each way
_PATCH_THICKNESS = 1.0


class Hull(NamedTuple):
    planes: Floats  # the box's six first, since they reject most traces
    box: Floats
    corners: Floats


def planes_through(points: Floats) -> Floats:
    """The planes of faces given by three points each, without those whose points are in line."""
    first, second, third = points[:, :3], points[:, 3:6], points[:, 6:]
    a, b = first - second, third - second
    normals = a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - a[:, [2, 0, 1]] * b[:, [1, 2, 0]]
    lengths = np.linalg.norm(normals, axis=1)
    sound = lengths > 1e-9
    normals = normals[sound] / lengths[sound, None]
    return np.column_stack([normals, (normals * second[sound]).sum(axis=1)])


def facets_of(controls: Floats) -> list[Floats]:
    """A grid of biquadratic Bézier pieces as the planes of thin triangular slabs."""
    grid = _subdivided(_subdivided(controls).transpose(1, 0, 2))
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    corners = np.concatenate(
        [np.stack(t, axis=2).reshape(-1, 3, 3) for t in ((a, b, c), (a, c, d))]
    )
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    sides = np.roll(corners, -1, axis=1) - corners
    areas = np.linalg.norm(normals, axis=1)
    sound = areas > 0.1 * np.linalg.norm(sides, axis=2).max(axis=1)  # wider than a sliver
    corners, sides, normals = corners[sound], sides[sound], normals[sound] / areas[sound, None]
    outward = np.cross(sides, normals[:, None])
    outward /= np.linalg.norm(outward, axis=2, keepdims=True)
    faces = np.concatenate([outward, normals[:, None], -normals[:, None]], axis=1)
    distances = (faces * corners[:, [0, 1, 2, 0, 0]]).sum(axis=2)
    distances[:, 3:] += _PATCH_THICKNESS / 2
    return list(np.dstack([faces, distances]))


def _subdivided(controls: Floats) -> Floats:
    """Points along the first axis, as many as each piece's bend calls for."""
    rows = [controls[:1]]
    for start, middle, end in zip(controls[:-2:2], controls[1::2], controls[2::2], strict=True):
        bend = np.linalg.norm(start + end - 2 * middle, axis=1).max() / 4
        cuts = int(np.clip(np.ceil(np.sqrt(bend / _PATCH_ERROR)), 1, _MOST_CUTS))
        t = (np.arange(1, cuts + 1) / cuts)[:, None, None]
        rows.append((1 - t) ** 2 * start + 2 * t * (1 - t) * middle + t**2 * end)
    return np.concatenate(rows)


def hulls_of(shapes: list[Floats]) -> Iterator[tuple[int, Hull | str]]:
    """Each shape's index with its hull, or with what is wrong with it."""
    by_size = defaultdict(list)
    for index, planes in enumerate(shapes):
        by_size[len(planes)].append(index)
    for size, indices in by_size.items():
        if not 4 <= size <= MOST_FACES:
            fault = f"has {size} usable faces, and needs from 4 to {MOST_FACES}"
            yield from ((index, fault) for index in indices)
            continue
        count = max(_BATCH // size**3, 1)
        for start in range(0, len(indices), count):
            batch = indices[start : start + count]
            yield from zip(batch, _hulls(np.stack([shapes[i] for i in batch])), strict=True)


def _edges(planes: Floats) -> tuple[Floats, Floats, Floats, np.ndarray]:
    """For each pair of planes: their normals, the two ends of their edge, and whether it exists."""
    normals, distances = planes[..., :3], planes[..., 3]
    i, j = np.triu_indices(planes.shape[1], 1)
    one, other = normals[:, i], normals[:, j]
    direction = np.cross(one, other)
    sine = np.linalg.norm(direction, axis=2, keepdims=True)
    crossing = sine[..., 0] > 1e-6
    sine = np.maximum(sine, 1e-6)
    direction /= sine
    point = np.cross(distances[:, i, None] * other - distances[:, j, None] * one, direction) / sine
    slope = direction @ normals.transpose(0, 2, 1)
    room = distances[:, None] - point @ normals.transpose(0, 2, 1)
    parallel = np.abs(slope) < 1e-7
    limit = room / np.where(parallel, 1.0, slope)
    low = np.where(~parallel & (slope < 0), limit, -8 * FARTHEST).max(axis=2)
    high = np.where(~parallel & (slope > 0), limit, 8 * FARTHEST).min(axis=2)
    exists = crossing & (high - low > _TOLERANCE) & ~(parallel & (room < -_TOLERANCE)).any(axis=2)
    ends = point[:, :, None] + direction[:, :, None] * np.stack([low, high], axis=2)[..., None]
    return one, other, ends, exists


def _hulls(planes: Floats) -> Iterator[Hull | str]:
    one, other, ends, exists = _edges(planes)
    real = exists[..., None, None]
    low = np.where(real, ends, np.inf).min(axis=(1, 2))
    high = np.where(real, ends, -np.inf).max(axis=(1, 2))
    sides = np.zeros((len(planes), 6, 4))
    sides[:, :, :3] = np.vstack([np.eye(3), -np.eye(3)])[[2, 0, 1, 5, 3, 4]]
    sides[:, :, 3] = np.hstack([high, -low])[:, [2, 0, 1, 5, 3, 4]]

    # An edge that is on the outline as seen along an axis gets a plane along that axis.
    # Without it, a box would hit empty space beside a sharp edge.
    candidates, wanted = [planes], [np.ones(planes.shape[:2], bool)]
    for axis in range(3):
        a, b = one[..., axis, None], other[..., axis, None]
        bevel = one * np.abs(b) + other * np.abs(a)
        bevel /= np.maximum(np.linalg.norm(bevel, axis=2, keepdims=True), 1e-12)
        distance = np.einsum("bpk,bpek->bpe", bevel, ends).max(axis=2)
        candidates.append(np.dstack([bevel, distance]))
        wanted.append(exists & ((a * b)[..., 0] < -1e-9))
    every = np.concatenate(candidates, axis=1)
    slanted = np.hstack(wanted) & (np.abs(every[..., :3]).max(axis=2) < 1 - 1e-12)

    boxes = np.hstack([low, high])
    flat = (high - low).min(axis=1) < _TOLERANCE
    unbounded = np.abs(boxes).max(axis=1) > 2 * FARTHEST
    for index, box in enumerate(boxes):
        if flat[index]:
            yield "encloses nothing"
        elif unbounded[index]:
            yield "is open on one side"
        else:
            all_planes = np.concatenate([sides[index], every[index, slanted[index]]])
            yield Hull(all_planes, box, ends[index, exists[index]].reshape(-1, 3))
