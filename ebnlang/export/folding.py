"""Arithmetic that is done at export, if it can be. Every rule here gives the very same result.

Knowing each float's interval removes most clamps, and whatever is multiplied by 0.
"""

import math
import operator
import struct
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from ebnlang.export.ir import Atom, Interval, Type, Variable, type_of

COMPARISON_OPERATORS = (">", ">=", "==", "!=")


def _divide(a: float, b: float) -> float:
    with np.errstate(all="ignore"):
        return float(np.divide(a, b))


def _bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")


# The operators of the small language. Those with names mean what they do in kernels/lanes.py.
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": operator.xor,
    ">>": operator.rshift,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "not": operator.not_,
    "float": float,
    "int": int,
    "any_lane": bool,
    "where": lambda mask, a, b: a if mask else b,
    "maximum": lambda a, b: a if a > b else b,
    "minimum": lambda a, b: a if a < b else b,
    "magnitude": abs,
    "floor": lambda x: float(np.floor(x)),
    "as_exponent": lambda x: struct.unpack("<d", struct.pack("<Q", _bits(x) << 52 & 2**64 - 1))[0],
    "exponent_of": lambda x: float((_bits(x) >> 52) - 1023),
}


def interval_of(value: Atom) -> Interval:
    if isinstance(value, Variable):
        return value.interval
    return Interval() if math.isnan(value) else Interval(value, value, False)


def simplified(name: str, operands: tuple[Atom, ...]) -> Atom | None:
    """The result, if it needs no work when the code runs."""
    if not any(isinstance(each, Variable) for each in operands):
        result: Atom = OPERATORS[name](*operands)
        return result
    a, b = operands[0], operands[-1]
    asked: tuple[Any, ...] = name, *operands
    match asked:
        case ("+" | "-", _, 0) | ("*" | "/" | "//", _, 1) | ("and", _, True) | ("or", _, False):
            return a
        case ("+", 0, _) | ("*", 1, _) | ("and", True, _) | ("or", False, _):
            return b
        case (">", x, y) if x is y:
            return False
        case ("%", _, 1):
            return 0
        case ("and", False, _) | ("and", _, False) | ("or", True, _) | ("or", _, True):
            return name == "or"
        case ("*", 0, x) | ("*", x, 0) if type_of(x) is Type.INT or interval_of(x).is_finite:
            return 0 if type_of(x) is Type.INT else 0.0
        case ("where", bool(mask), _, _):
            return operands[1] if mask else b
        case ("where", _, x, y) | ("maximum" | "minimum", x, y) if x is y or x == y:
            return b
    return _by_intervals(name, a, b) if type_of(a) is Type.FLOAT else None


def _by_intervals(name: str, a: Atom, b: Atom) -> Atom | None:
    first, second = interval_of(a), interval_of(b)
    if any(isinstance(each, float) and math.isnan(each) for each in (a, b)):
        return {">": False, ">=": False, "==": False, "maximum": b, "minimum": b}.get(name)
    are_numbers = not first.may_be_nan and not second.may_be_nan
    match name:
        case ">" if first.high <= second.low:
            return False
        case ">=" | "==" if first.high < second.low:
            return False
        case ">" if are_numbers and first.low > second.high:
            return True
        case ">=" if are_numbers and first.low >= second.high:
            return True
        case "maximum" if first.high <= second.low:
            return b
        case "minimum" if first.low >= second.high:
            return b
        case "maximum" if are_numbers and first.low >= second.high:
            return a
        case "minimum" if are_numbers and first.high <= second.low:
            return a
        case "magnitude" if first.low >= 0:
            return a
    return None


def interval_after(name: str, operands: tuple[Atom, ...]) -> Interval:
    """Rounding never changes the order of two results, so the ends can be worked out as floats."""
    a, b = interval_of(operands[-2 if len(operands) > 1 else 0]), interval_of(operands[-1])
    if name == "where":
        return a.joined(b)
    if name in ("maximum", "minimum"):
        extreme = max if name == "maximum" else min
        low, high = extreme(a.low, b.low), extreme(a.high, b.high)
        if a.may_be_nan:  # then it is b
            low, high = min(low, b.low), max(high, b.high)
        return Interval(low, high, b.may_be_nan)
    if name == "magnitude":
        return Interval(0.0, max(abs(a.low), abs(a.high)), a.may_be_nan)
    if name in ("+", "-", "*") or (name == "/" and not b.low <= 0 <= b.high):
        ends = [OPERATORS[name](x, y) for x, y in product(a[:2], b[:2])]
        is_safe = name in ("+", "-") or (a.is_finite and b.is_finite)
        if is_safe and not any(map(math.isnan, ends)):
            return Interval(min(ends), max(ends), a.may_be_nan or b.may_be_nan)
    return Interval()
