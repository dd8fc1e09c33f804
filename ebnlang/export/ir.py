"""The small language between the kernels and the targets: numbers, arrays, ifs and loops."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Type(Enum):
    FLOAT = auto()
    INT = auto()
    BOOL = auto()
    MASK = auto()  # of a comparison of floats: in a crowd, one answer for each agent


class Interval(NamedTuple):
    """What a float is known to be."""

    low: float = -math.inf
    high: float = math.inf
    may_be_nan: bool = True

    @property
    def is_finite(self) -> bool:
        return not self.may_be_nan and -math.inf < self.low and self.high < math.inf

    def joined(self, other: "Interval") -> "Interval":
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Interval(low, high, self.may_be_nan or other.may_be_nan)


class Storage(Enum):
    TABLE = auto()  # constant, and printed with its values
    WORK = auto()  # scratch space of one step
    ARGUMENT = auto()  # the state, the inputs or the selection


@dataclass(eq=False)
class Array:
    name: str
    storage: Storage
    length: int
    type: Type = Type.FLOAT
    values: Sequence[float] = ()


@dataclass(eq=False)
class Variable:
    """A temporary is assigned once, where it is declared. Any other starts as 0."""

    type: Type
    hint: str = ""  # what to call it
    is_temporary: bool = True
    is_labelled: bool = False  # its hint has a name of the user's, so it is worth a line
    interval: Interval = field(default_factory=Interval)


class Operation(NamedTuple):
    operator: str
    operands: tuple["Expression", ...]
    type: Type


class Load(NamedTuple):
    array: Array
    place: "Expression"


Constant = bool | int | float
Atom = Constant | Variable
Expression = Atom | Operation | Load


@dataclass(eq=False)
class Assign:
    target: Variable
    value: Expression


@dataclass(eq=False)
class Store:
    array: Array
    place: Expression
    value: Expression


@dataclass(eq=False)
class If:
    condition: Expression
    body: list["Statement"]
    otherwise: list["Statement"]


@dataclass(eq=False)
class Loop:
    """Over a range, if it has a counter; or else until a Break."""

    body: list["Statement"]
    counter: Variable | None = None
    range: tuple[Expression, ...] = ()  # first, end and step


class Break:
    pass


@dataclass(eq=False)
class Comment:
    text: str


Statement = Assign | Store | If | Loop | Break | Comment


class Function(NamedTuple):
    name: str
    parameters: tuple[Variable, ...]
    body: list[Statement]
    result: Expression | None = None


def type_of(value: Expression) -> Type:
    match value:
        case bool():
            return Type.BOOL
        case int():
            return Type.INT
        case float():
            return Type.FLOAT
        case Load(array, _):
            return array.type
    return value.type


def parts_of(value: Expression) -> Iterator[Expression]:
    """It, and all that is within it."""
    yield value
    if isinstance(value, Operation):
        for operand in value.operands:
            yield from parts_of(operand)
    elif isinstance(value, Load):
        yield from parts_of(value.place)


def expressions_of(statement: Statement) -> tuple[Expression, ...]:
    """Its own, and not those of the statements within it."""
    match statement:
        case Assign():
            return (statement.value,)
        case Store():
            return statement.place, statement.value
        case If():
            return (statement.condition,)
        case Loop():
            return statement.range
    return ()


def blocks_of(statement: Statement) -> tuple[list[Statement], ...]:
    if isinstance(statement, If):
        return statement.body, statement.otherwise
    return (statement.body,) if isinstance(statement, Loop) else ()


def statements_in(block: Sequence[Statement]) -> Iterator[Statement]:
    """At any depth."""
    for statement in block:
        yield statement
        for inner in blocks_of(statement):
            yield from statements_in(inner)


def parts_in(block: Sequence[Statement]) -> Iterator[Expression]:
    for statement in statements_in(block):
        for expression in expressions_of(statement):
            yield from parts_of(expression)
