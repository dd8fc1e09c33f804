"""The exponential and the logarithm in lanes, good to about 1e-15, and what is made of them."""

import math

from ebnlang.engine.kernels.lanes import (
    Lanes,
    as_exponent,
    every_lane,
    exponent_of,
    maximum,
    minimum,
    multiply_add,
    where,
)
from ebnlang.engine.kernels.state import inlined

# Beyond this exponent the sigmoid is within 1e-26 of 0 or 1, and the cap rules out overflow.
SIGMOID_LIMIT = 60.0
# Beyond this distance a chance falls as 1 / distance, so that the longest way never rounds to 0.
FAR = 600.0
FARTHEST = 1e30
# A smaller chance counts as none.
LEAST_CHANCE = 1e-300

# Adding this rounds a float to a whole number, and leaves that number, with the bias of a float's
# exponent, in its lowest bits.
ROUNDER = 1.5 * 2.0**52 + 1023
LN_2 = math.log(2.0)
ROOT_2 = math.sqrt(2.0)


@inlined
def _exponential(y: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """e^y as power · over / under: 2^k times the [5/5] Padé approximant of the rest.

    The caller divides, so that the approximant shares a division with its formula.
    """
    rounded = multiply_add(y, 1.0 / LN_2, ROUNDER)
    rest = multiply_add(rounded - ROUNDER, -LN_2, y)
    square = rest * rest
    even = multiply_add(multiply_add(square, 30.0, 3360.0), square, 30240.0)
    odd = multiply_add(square + 420.0, square, 15120.0) * rest
    return as_exponent(rounded), even + odd, even - odd


@inlined
def sigmoid(x: Lanes, gain: float, midpoint: float) -> Lanes:
    """1 / (1 + e^(gain · (midpoint − x)))."""
    y = minimum(maximum((midpoint - x) * gain, -SIGMOID_LIMIT), SIGMOID_LIMIT)
    power, over, under = _exponential(y)
    return under / multiply_add(power, over, under)


@inlined
def chance_at(distance: Lanes) -> Lanes:
    """e^−distance, and 0 for an infinite one."""
    near = minimum(distance, FAR)
    power, over, under = _exponential(0.0 - near)
    beyond = 1.0 + (minimum(distance, FARTHEST) - near)
    return where(distance < math.inf, power * over / (under * beyond), 0.0)


@inlined
def distance_of(chance: Lanes) -> Lanes:
    """−ln(chance), for a chance from 0 to 1: k · ln 2, and 2 artanh(s) of the rest as a series."""
    k = exponent_of(chance * ROOT_2)
    rest = chance * as_exponent(ROUNDER - k)
    s = (rest - 1.0) / (rest + 1.0)
    square = s * s
    series = every_lane(2.0 / 19.0)
    for odd in range(17, 0, -2):
        series = multiply_add(series, square, 2.0 / odd)
    distance = maximum(0.0 - multiply_add(k, LN_2, s * series), 0.0)
    return where(chance > LEAST_CHANCE, distance, math.inf)
