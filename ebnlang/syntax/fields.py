"""What each field of each kind of block is.

The parser's messages, the linker, the JSON form, the formatter and completion read this table.
grammar/ebn.lark and the TextMate grammar are tested against it.
"""

import math
from dataclasses import KW_ONLY, dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ebnlang.source import limits


class Kind(StrEnum):
    MODULE = "Module"
    GOAL = "Goal"
    RESOURCE = "Resource"
    SENSOR = "Sensor"
    MOOD = "Mood"
    PARAMETERS = "Parameters"
    SCENARIO = "Scenario"
    RULE = "Rule"


# The kinds that define a named part of a network, which an edit can change.
PART_KINDS = (Kind.MODULE, Kind.GOAL, Kind.RESOURCE, Kind.SENSOR, Kind.MOOD)
# The kinds that test a network. They are no part of it, and are not inherited.
TEST_KINDS = (Kind.SCENARIO, Kind.RULE)


class Namespace(StrEnum):
    PROPOSITION = "proposition"  # measures too, and goals by way of their conditions
    MODULE = "module"
    ACTION = "action"
    RESOURCE = "resource"
    MOOD = "mood"
    SCENARIO = "scenario"
    RULE = "rule"
    PARAMETER = "parameter"


class Shape(Enum):
    """What follows a field's keyword."""

    NAME = auto()  # Eat
    NUMBER = auto()  # 0.5
    NUMBER_OR_NAME = auto()
    FLAG = auto()  # nothing; or 0, by which an edit turns it off
    POINTS = auto()  # 20 0.9 50 0.2
    LITERAL = auto()  # Not Hungry, or Wood >= 3
    CONJUNCTION = auto()  # Awake And Not Hungry
    CONDITION = auto()  # Awake And Hungry Or Bored
    NAME_NUMBERS = auto()  # Hands 2 Head 1
    LITERAL_NUMBERS = auto()  # Not Hungry 0.9 Sleepy 0.1


_LITERAL_LISTS = (Shape.CONJUNCTION, Shape.CONDITION, Shape.LITERAL_NUMBERS)


class Range(NamedTuple):
    what: str  # what an error calls the number
    low: float = 0.0
    high: float = 1.0
    excludes_low: bool = False
    hint: str | None = None  # in place of one that gives the range
    is_whole: bool = False


@dataclass(frozen=True, eq=False)
class FieldSpec:
    kind: Kind
    keyword: str  # also its key in the JSON form
    shape: Shape
    namespace: Namespace | None = None  # of the names in it
    _: KW_ONLY
    attribute: str = ""  # of the class in link/network.py, where that is not the keyword
    range: Range | None = None  # of the numbers in it
    default: float = 1.0  # for a number that is left out
    required: bool = False
    names_block: bool = False  # it can say which part the block is; the first such field wins
    refers_to: Kind | None = None  # each entry must be a part of this kind
    is_measure: bool = False  # a name in it is a measure
    synonym: str | None = None
    inline: bool = False  # `ebn fmt` keeps it on the line of the field before
    since: int = 1  # the first version of the JSON form that has it

    @property
    def stored_as(self) -> str:
        return self.attribute or self.keyword

    @property
    def is_list(self) -> bool:
        return self.shape in (Shape.NAME_NUMBERS, Shape.POINTS) or self.shape in _LITERAL_LISTS

    @property
    def takes_not(self) -> bool:
        return self.shape is Shape.LITERAL or self.shape in _LITERAL_LISTS


_PROPOSITION = Namespace.PROPOSITION
_STRENGTH = Range("a strength")
_CYCLES = Range("cycles", 1, limits.SCENARIO_CYCLES.most, hint="it counts cycles", is_whole=True)
_WITHIN = Range("`within`", 1, limits.RULE_CYCLES.most, hint="it counts cycles", is_whole=True)
_COOLDOWN = Range("a cooldown", 0, 10**9, hint="it counts cycles", is_whole=True)
_LATCH = Range("`latch`", hint="write `latch` alone, or `latch 0` to turn it off", is_whole=True)
_AMOUNT_USED = Range(
    "an amount used", 0, math.inf, True, "leave out a resource that the module does not use"
)

# fmt: off
# Every FieldSpec below is in the table, in the order in which people write them.
MODULE_NAME = FieldSpec(Kind.MODULE, "name", Shape.NAME, Namespace.MODULE, names_block=True)
PRECONDITION = FieldSpec(Kind.MODULE, "precondition", Shape.CONJUNCTION, _PROPOSITION,
                         attribute="preconditions", synonym="preconditions")
ACTION = FieldSpec(Kind.MODULE, "action", Shape.NAME, Namespace.ACTION,
                   required=True, names_block=True)
COST = FieldSpec(Kind.MODULE, "cost", Shape.NUMBER_OR_NAME, _PROPOSITION,
                 range=Range("a cost", 0, math.inf), is_measure=True, inline=True, since=2)
COOLDOWN = FieldSpec(Kind.MODULE, "cooldown", Shape.NUMBER,
                     range=_COOLDOWN, default=0, inline=True, since=2)
EFFECTS = FieldSpec(Kind.MODULE, "effects", Shape.LITERAL_NUMBERS, _PROPOSITION,
                    range=Range("an expectation"), synonym="effect")
USING = FieldSpec(Kind.MODULE, "using", Shape.NAME_NUMBERS, Namespace.RESOURCE,
                  attribute="uses", range=_AMOUNT_USED, refers_to=Kind.RESOURCE)
PRIORITY = FieldSpec(Kind.MODULE, "priority", Shape.NUMBER, default=0.0)

CONDITION = FieldSpec(Kind.GOAL, "condition", Shape.LITERAL, _PROPOSITION, names_block=True)
STRENGTH = FieldSpec(Kind.GOAL, "strength", Shape.NUMBER_OR_NAME, _PROPOSITION,
                     range=_STRENGTH, is_measure=True)
CONTEXT = FieldSpec(Kind.GOAL, "context", Shape.CONDITION, _PROPOSITION)

RESOURCE_NAME = FieldSpec(Kind.RESOURCE, "name", Shape.NAME, Namespace.RESOURCE, names_block=True)
AMOUNT = FieldSpec(Kind.RESOURCE, "amount", Shape.NUMBER_OR_NAME, _PROPOSITION,
                   range=Range("an amount", 0, math.inf), is_measure=True)

SENSOR_NAME = FieldSpec(Kind.SENSOR, "name", Shape.NAME, _PROPOSITION, names_block=True)
INPUT = FieldSpec(Kind.SENSOR, "input", Shape.NAME, _PROPOSITION,
                  attribute="measure", required=True, is_measure=True)
TRUE_AT = FieldSpec(Kind.SENSOR, "trueAt", Shape.NUMBER, attribute="true_at", required=True)
FALSE_AT = FieldSpec(Kind.SENSOR, "falseAt", Shape.NUMBER, attribute="false_at", required=True)
THROUGH = FieldSpec(Kind.SENSOR, "through", Shape.POINTS, range=Range("a truth"), since=2)
LATCH = FieldSpec(Kind.SENSOR, "latch", Shape.FLAG, range=_LATCH, since=2)

MOOD_NAME = FieldSpec(Kind.MOOD, "name", Shape.NAME, Namespace.MOOD, names_block=True)
WHEN = FieldSpec(Kind.MOOD, "when", Shape.CONDITION, _PROPOSITION, required=True)
SET = FieldSpec(Kind.MOOD, "set", Shape.NAME_NUMBERS, Namespace.PARAMETER,
                attribute="settings", range=Range("this parameter"))
STRENGTHS = FieldSpec(Kind.MOOD, "strength", Shape.LITERAL_NUMBERS, _PROPOSITION,
                      attribute="strengths", range=_STRENGTH, refers_to=Kind.GOAL)

PARAMETER_NAME = FieldSpec(Kind.PARAMETERS, "name", Shape.NAME, Namespace.PARAMETER)
VALUE = FieldSpec(Kind.PARAMETERS, "value", Shape.NUMBER_OR_NAME, inline=True)

SCENARIO_NAME = FieldSpec(Kind.SCENARIO, "name", Shape.NAME, Namespace.SCENARIO, names_block=True)
GIVEN = FieldSpec(Kind.SCENARIO, "given", Shape.NAME_NUMBERS, _PROPOSITION)
AFTER = FieldSpec(Kind.SCENARIO, "after", Shape.NUMBER, range=_CYCLES)
EXPECT = FieldSpec(Kind.SCENARIO, "expect", Shape.CONJUNCTION, Namespace.MODULE)
FOR = FieldSpec(Kind.SCENARIO, "for", Shape.NUMBER, range=_CYCLES, inline=True)

RULE_NAME = FieldSpec(Kind.RULE, "name", Shape.NAME, Namespace.RULE,
                      required=True, names_block=True, since=2)
RULE_WHEN = FieldSpec(Kind.RULE, "when", Shape.CONDITION, _PROPOSITION, since=2)
RULE_EXPECT = FieldSpec(Kind.RULE, "expect", Shape.CONJUNCTION, Namespace.MODULE,
                        required=True, since=2)
WITHIN = FieldSpec(Kind.RULE, "within", Shape.NUMBER, range=_WITHIN, inline=True, since=2)
# fmt: on

SPECS = tuple(each for each in globals().values() if isinstance(each, FieldSpec))
# By kind, and then by keyword.
FIELDS = {kind: {spec.keyword: spec for spec in SPECS if spec.kind is kind} for kind in Kind}
NAMING = {kind: [spec for spec in FIELDS[kind].values() if spec.names_block] for kind in Kind}
