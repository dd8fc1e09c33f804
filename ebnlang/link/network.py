"""A linked network: what is left of the source once imports and edits have been applied.

Every name here has one spelling, so plain equality compares names. Spans say where a part was
written. They are absent from a network that was read back from its JSON form.

A new field is keyword-only and has a default, since old pickles give the others by position.
"""

import math
import operator
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ebnlang.link.parameters import Parameters
from ebnlang.source.span import Span
from ebnlang.syntax.fields import AMOUNT, COST, EFFECTS, PRIORITY, STRENGTH, USING
from ebnlang.syntax.terms import number_name

# Comparisons allow this much, so that rounding decides nothing.
EPSILON = 1e-9


def fits(needed: float, supply: float) -> bool:
    """Whether there is enough of a resource. The kernels compile this same function."""
    return supply >= needed - EPSILON


COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


class Comparison(NamedTuple):
    """A proposition that is true or false by a measure. Its text is its name."""

    measure: str
    operator: str
    number: float

    def __str__(self) -> str:
        return f"{self.measure} {self.operator} {number_name(self.number)}"

    def holds(self, value: float) -> bool:
        return bool(COMPARISONS[self.operator](value, self.number))


def comparison_in(proposition: str) -> Comparison | None:
    """No other name has a space in it."""
    if " " not in proposition:
        return None
    measure, sign, number = proposition.split(" ")
    return Comparison(measure, sign, float(number))


@dataclass(frozen=True, slots=True)
class Literal:
    proposition: str
    negated: bool = False
    span: Span | None = field(default=None, compare=False, repr=False)
    name_span: Span | None = field(default=None, compare=False, repr=False)  # without the Not

    def __str__(self) -> str:
        return f"Not {self.proposition}" if self.negated else self.proposition

    @property
    def opposite(self) -> "Literal":
        return Literal(self.proposition, not self.negated)

    @property
    def comparison(self) -> Comparison | None:
        return comparison_in(self.proposition)


# Alternatives joined by Or, each of literals joined by And. An empty one always holds.
Condition = tuple[tuple[Literal, ...], ...]


@dataclass(frozen=True, slots=True)
class Effect:
    literal: Literal
    expectation: float = EFFECTS.default
    # If it follows from a Change: how far one run moves the measure. See amounts.py.
    step: float | None = field(default=None, kw_only=True)

    def __str__(self) -> str:
        return str(self.literal)


@dataclass(frozen=True, slots=True)
class Change:
    """The effect `Wood += 1`, or with a negative amount `Wood -= 1`."""

    measure: str
    amount: float
    expectation: float = EFFECTS.default
    span: Span | None = field(default=None, compare=False, repr=False)  # of the measure

    def __str__(self) -> str:
        return f"{self.measure} {'-=' if self.amount < 0 else '+='} {number_name(abs(self.amount))}"


@dataclass(frozen=True, slots=True)
class Use:
    resource: str
    amount: float = USING.default
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Module:
    name: str
    action: str
    preconditions: tuple[Literal, ...] = ()
    effects: tuple[Effect, ...] = ()  # as written; the link graph has those that follow too
    uses: tuple[Use, ...] = ()
    priority: float = PRIORITY.default
    span: Span | None = field(default=None, compare=False, repr=False)
    action_span: Span | None = field(default=None, compare=False, repr=False)
    cost: float | str = field(default=COST.default, kw_only=True)  # a name is that of a measure
    cost_span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)
    cooldown: int = field(default=0, kw_only=True)
    changes: tuple[Change, ...] = field(default=(), kw_only=True)
    # If a For made it: its name as written there, such as `Attack(slot)`, for all that it made.
    family: str | None = field(default=None, compare=False, kw_only=True)

    @property
    def declares_cost(self) -> bool:
        """A compiled network has no spans, so there a cost of 1 passes for none."""
        return self.cost_span is not None or self.cost != COST.default


@dataclass(frozen=True, slots=True)
class Goal:
    condition: Literal
    strength: float | str = STRENGTH.default  # a name is that of a measure
    context: Condition = ()
    span: Span | None = field(default=None, compare=False, repr=False)
    measure_span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)
    family: str | None = field(default=None, compare=False, kw_only=True)

    @property
    def name(self) -> str:
        return str(self.condition)


@dataclass(frozen=True, slots=True)
class Resource:
    name: str
    amount: float | str = AMOUNT.default  # a name is that of a measure
    span: Span | None = field(default=None, compare=False, repr=False)
    measure_span: Span | None = field(default=None, compare=False, repr=False)
    family: str | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Sensor:
    name: str
    measure: str
    true_at: float
    false_at: float
    span: Span | None = field(default=None, compare=False, repr=False)
    measure_span: Span | None = field(default=None, compare=False, repr=False)
    # Values of the measure between its ends, the lowest first, each with its truth.
    through: tuple[tuple[float, float], ...] = field(default=(), kw_only=True)
    latch: bool = field(default=False, kw_only=True)

    @property
    def points(self) -> list[tuple[float, float]]:
        """Its ends too."""
        return sorted([(self.true_at, 1.0), (self.false_at, 0.0), *self.through])

    @property
    def is_in_order(self) -> bool:
        """Whether its ends differ, and its points rise from one to the other."""
        low, high = sorted((self.true_at, self.false_at))
        return all(a < b for a, b in pairwise([low, *(x for x, _ in self.through), high]))


@dataclass(frozen=True, slots=True)
class Mood:
    name: str
    when: Condition
    settings: tuple[tuple[str, float], ...] = ()  # by field of Parameters
    strengths: tuple[tuple[str, float], ...] = ()  # by name of goal
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Given:
    values: tuple[tuple[str, float], ...]
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class After:
    cycles: int
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Expect:
    selected: tuple[str, ...]
    passed_over: tuple[str, ...]
    cycles: int = 1
    span: Span | None = field(default=None, compare=False, repr=False)

    def surprises(self, ran: tuple[str, ...]) -> list[str]:
        """The modules that did the opposite of what it expects."""
        missing = [name for name in self.selected if name not in ran]
        return missing + [name for name in self.passed_over if name in ran]


Step = Given | After | Expect


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Rule:
    """Once `when` has been wholly true for `within` cycles, the selection must be as given."""

    name: str
    when: Condition
    selected: tuple[str, ...]
    passed_over: tuple[str, ...]
    within: int = 1
    sensors: tuple[Sensor, ...] = ()  # those that it reads and the network has dropped
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Network:
    """Goals and modules in declaration order, ready for a Mind or a Crowd."""

    __module__ = "ebnlang"  # so that a pickle names only what is public

    modules: tuple[Module, ...]
    goals: tuple[Goal, ...]
    inputs: tuple[str, ...]  # by first mention: measures, and propositions with no sensor
    resources: tuple[Resource, ...] = ()
    sensors: tuple[Sensor, ...] = ()
    moods: tuple[Mood, ...] = ()
    parameters: Parameters = field(default_factory=Parameters)
    scenarios: tuple[Scenario, ...] = ()
    name: str = field(default="network", compare=False)
    # Those believed at the start. None where no .bdi file is involved, and so no store is kept.
    beliefs: tuple[str, ...] | None = None
    rules: tuple[Rule, ...] = field(default=(), kw_only=True)
    # The file that it was loaded from, for reload on save. No stored form keeps it.
    path: Path | None = field(default=None, compare=False, repr=False, kw_only=True)

    def without_tests(self) -> "Network":
        """All that decides how it plays."""
        return replace(self, scenarios=(), rules=())

    def _repr_svg_(self) -> str | None:
        """In a notebook it shows itself as its graph. The viewer is a higher layer, so by name."""
        picture: str | None = import_module("ebnlang.viewer.graph_picture").for_a_notebook(self)
        return picture

    @cached_property
    def defaults(self) -> tuple[float, ...]:
        """For each input, a value that makes nothing true, if there is one.

        A cost's is that of one left out.
        """
        values = {module.cost: COST.default for module in self.modules}
        values |= {resource.amount: 0.0 for resource in self.resources}
        values |= {sensor.measure: sensor.false_at for sensor in reversed(self.sensors)}
        compared = defaultdict(list)
        for comparison in self.comparisons.values():
            compared[comparison.measure].append(comparison)
        return tuple(_untrue(values.get(name, 0.0), compared[name]) for name in self.inputs)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """Those among the propositions, by name."""
        names = (literal.proposition for literal in self.literals)
        return {name: found for name in dict.fromkeys(names) if (found := comparison_in(name))}

    @property
    def literals(self) -> list[Literal]:
        """Every literal that is written: those that are read, the goals' and the effects'."""
        effects = [effect.literal for module in self.modules for effect in module.effects]
        return [*self.read_literals, *(goal.condition for goal in self.goals), *effects]

    @cached_property
    def givable(self) -> tuple[str, ...]:
        """What a lone mind may be given: the inputs, then the sensed propositions."""
        return (*self.inputs, *(sensor.name for sensor in self.sensors))

    @property
    def read_literals(self) -> list[Literal]:
        """Every literal of a precondition, a context or a mood's `when`."""
        conditions = [goal.context for goal in self.goals] + [mood.when for mood in self.moods]
        literals = [literal for module in self.modules for literal in module.preconditions]
        return literals + [literal for either in conditions for both in either for literal in both]

    @cached_property
    def read_propositions(self) -> tuple[str, ...]:
        """The propositions whose truth can change a selection: the rest are only effects."""
        return tuple(dict.fromkeys(literal.proposition for literal in self.read_literals))

    @property
    def read_measures(self) -> list[tuple[str, Span | None]]:
        """The measures that are amounts, costs or strengths, or are compared, with their places.

        Under `planned`, a goal's comparison is read too: it tells how many runs are left.
        """
        named = [(resource.amount, resource.measure_span) for resource in self.resources]
        named += [(module.cost, module.cost_span) for module in self.modules]
        named += [(goal.strength, goal.measure_span) for goal in self.goals]
        if self.comparisons:
            aims = [goal.condition for goal in self.goals if self.parameters.is_planned]
            read = [(each.comparison, each.name_span) for each in (*self.read_literals, *aims)]
            named += [(comparison.measure, span) for comparison, span in read if comparison]
        return [(name, span) for name, span in named if isinstance(name, str)]

    @cached_property
    def measures(self) -> tuple[str, ...]:
        """The inputs that are any number, and not a truth."""
        names = self.named_measures
        return tuple(name for name in self.inputs if name in names)

    @property
    def named_measures(self) -> set[str]:
        names = {sensor.measure for sensor in self.sensors}
        names |= {name for name, _ in self.read_measures}
        names |= {comparison.measure for comparison in self.comparisons.values()}
        return names | {change.measure for module in self.modules for change in module.changes}


def _untrue(value: float, comparisons: list[Comparison]) -> float:
    """The nearest to `value` that makes them all false; or `value`, if nothing does."""
    if not any(each.holds(value) for each in comparisons):
        return value
    low, high = -math.inf, math.inf
    for each in comparisons:
        away = math.inf if "<" in each.operator else -math.inf
        edge = math.nextafter(each.number, away) if "=" in each.operator else each.number
        low, high = (max(low, edge), high) if away > 0 else (low, min(high, edge))
    return value if low > high else min(max(value, low), high)
