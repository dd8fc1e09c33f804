"""Checks of what a crowd is given, since its kernel checks nothing."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebnlang.engine.errors import RefusalError


def checked_indices(agents: ArrayLike, size: int) -> NDArray[np.intp]:
    given = np.array(agents)  # a copy, which no other thread or process can change once checked
    if given.dtype == np.bool_ and given.shape == (size,):
        return np.flatnonzero(given)
    if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
        raise RefusalError(f"agents must be a list of indices, or {size} booleans")
    outside = (given < 0) | (given >= size)
    if outside.any():
        raise RefusalError(f"there is no agent {given[outside][0]} in a crowd of {size}")
    return given.astype(np.intp, copy=False)


def checked_count(name: str, value: Any, least: int) -> int:
    try:
        if operator.index(value) >= least:
            return operator.index(value)
    except TypeError:
        pass
    raise RefusalError(f"{name} must be a whole number, {least} or more, not {value!r}")


def check_distinct(agents: NDArray[np.intp]) -> None:
    if not (agents[1:] > agents[:-1]).all():
        ordered = np.sort(agents)
        if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
            raise RefusalError(f"agent {repeated[0]} is listed twice")


def check_out(out: object, shape: tuple[int, int]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.bool_ or out.shape != shape:
        raise RefusalError(f"out must be an array of booleans with the shape {shape}")
    if not out.flags.writeable:
        raise RefusalError("out is read-only")
