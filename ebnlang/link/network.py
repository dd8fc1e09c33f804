"""A linked network: what is left of the source once imports and edits have been applied.

Every name here has one spelling, so plain equality compares names. Spans say where a part was
written. They are absent from a network that was read back from its JSON form.

A new field is keyword-only and has a default, since old pickles give the others by position.
"""

from dataclasses import dataclass, field
from functools import cached_property

from ebnlang.link.parameters import Parameters
from ebnlang.source.span import Span
from ebnlang.syntax.fields import AMOUNT, COST, EFFECTS, PRIORITY, STRENGTH, USING

# Comparisons allow this much, so that rounding decides nothing.
EPSILON = 1e-9


def fits(needed: float, supply: float) -> bool:
    """Whether there is enough of a resource. The kernels compile this same function."""
    return supply >= needed - EPSILON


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


# Alternatives joined by Or, each of literals joined by And. An empty one always holds.
Condition = tuple[tuple[Literal, ...], ...]


@dataclass(frozen=True, slots=True)
class Effect:
    literal: Literal
    expectation: float = EFFECTS.default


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
    effects: tuple[Effect, ...] = ()
    uses: tuple[Use, ...] = ()
    priority: float = PRIORITY.default
    span: Span | None = field(default=None, compare=False, repr=False)
    action_span: Span | None = field(default=None, compare=False, repr=False)
    cost: float | str = field(default=COST.default, kw_only=True)  # a name is that of a measure
    cost_span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)

    @property
    def declares_cost(self) -> bool:
        """A compiled network has no spans, so there a cost of 1 passes for none."""
        return self.cost_span is not None or self.cost != COST.default


@dataclass(frozen=True, slots=True)
class Goal:
    condition: Literal
    strength: float = STRENGTH.default
    context: Condition = ()
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def name(self) -> str:
        return str(self.condition)


@dataclass(frozen=True, slots=True)
class Resource:
    name: str
    amount: float | str = AMOUNT.default  # a name is that of a measure
    span: Span | None = field(default=None, compare=False, repr=False)
    measure_span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Sensor:
    name: str
    measure: str
    true_at: float
    false_at: float
    span: Span | None = field(default=None, compare=False, repr=False)
    measure_span: Span | None = field(default=None, compare=False, repr=False)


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


Step = Given | After | Expect


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]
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

    @cached_property
    def defaults(self) -> tuple[float, ...]:
        """For each input, a value that makes nothing true. A cost's is that of one left out."""
        values = {module.cost: COST.default for module in self.modules}
        values |= {resource.amount: 0.0 for resource in self.resources}
        values |= {sensor.measure: sensor.false_at for sensor in reversed(self.sensors)}
        return tuple(values.get(name, 0.0) for name in self.inputs)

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
        """The measures that are amounts or costs, each with its place."""
        named = [(resource.amount, resource.measure_span) for resource in self.resources]
        named += [(module.cost, module.cost_span) for module in self.modules]
        return [(name, span) for name, span in named if isinstance(name, str)]

    @cached_property
    def measures(self) -> tuple[str, ...]:
        """The inputs that are any number, and not a truth."""
        names = {sensor.measure for sensor in self.sensors}
        names |= {name for name, _ in self.read_measures}
        return tuple(name for name in self.inputs if name in names)
