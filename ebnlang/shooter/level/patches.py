"""Curved patches, cut into flat facets."""

import numpy as np

from ebnlang.shooter.level.kernels.level_arrays import Floats

_PATCH_ERROR = 4.0  # how far a facet may lie from the curve
_MOST_CUTS = 6  # of one Bézier piece, each way
_PATCH_THICKNESS = 1.0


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
