"""What the engine raises for a caller's mistake, and its words for a bad value."""

import math
import reprlib
import struct
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebnlang.source.errors import UserError


class RefusalError(UserError, ValueError):
    """A ValueError to a program that embeds the engine, and one clear line to the command."""


class BadValueError(RefusalError):
    """One cell of a crowd's values, by its agent and by its column in `network.inputs`."""

    def __init__(self, agent: int, column: int, problem: str) -> None:
        super().__init__(agent, column, problem)
        self.agent, self.column, self.problem = agent, column, problem

    def __str__(self) -> str:
        return f"agent {self.agent}: {self.problem}"


def not_a_number(inputs: Mapping[str, object]) -> str:
    for name, value in inputs.items():
        try:
            struct.pack("d", value)
        except (struct.error, OverflowError):
            return f"{name} must be a number that a float can hold, not {reprlib.repr(value)}"
    return "the inputs changed while they were being read"


def out_of_range(name: str, value: float) -> str:
    if math.isnan(value):
        return f"{name} is NaN"
    return f"{name} is {float(value)!r}, but a truth must be from 0 to 1"


def checked_outcomes(worked: ArrayLike, count: int) -> NDArray[np.bool_]:
    """One outcome for each of `count` agents, from one for all or one for each."""
    given = np.asarray(worked)
    if given.dtype.kind not in "biu" or not ((given == 0) | (given == 1)).all():
        raise RefusalError(f"worked must be True or False, not {reprlib.repr(worked)}")
    if given.shape not in ((), (count,)):
        raise RefusalError(f"worked must be one outcome, or one for each agent, not {given.size}")
    return np.full(count, given, np.bool_)
