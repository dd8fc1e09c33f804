"""Explanations as plain records. `str()` of one gives it in words."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    SELECTED = "selected"
    NOT_EXECUTABLE = "not executable"  # a precondition is false
    LACKS_RESOURCE = "lacks a resource"  # it needs more than there is
    NOT_WANTED = "not wanted"  # its activation is not above 0
    BELOW_THRESHOLD = "below threshold"
    BEATEN = "beaten"  # a rival took a resource first
    NO_CYCLE = "no cycle yet"


class Origin(StrEnum):
    """What lies at the far end of a chain."""

    GOAL = "goal"
    LEAK = "leak"  # a module that had nothing from this goal: the sigmoid of 0 is not 0
    INERTIA = "inertia"  # a module that passed on what it got in earlier cycles
    LOOP = "loop"  # a module that is already in the chain
    FAR = "far"  # the chain is too long to follow


class Edge(StrEnum):
    """What a rival won by."""

    VALUE = "value"
    COMMITMENT = "commitment"
    PRIORITY = "priority"
    ORDER = "order"


class Share(NamedTuple):
    """What a module owes to one goal: `term + carried`."""

    goal: str
    term: float  # what the strongest link brought in this cycle
    carried: float  # what inertia kept of the last
    # The rest are empty if no link brought anything.
    kind: str | None = None  # "predecessor" or "conflict"
    literal: str | None = None  # what the link's source needs
    chain: tuple[str, ...] = ()  # the modules that it came through, the nearest first
    origin: Origin | None = None

    @property
    def source(self) -> str | None:
        """The module at the other end of the link, or None for the goal itself."""
        return self.chain[0] if self.chain else None


class Explanation(NamedTuple):
    """One module in one cycle."""

    module: str
    verdict: Verdict
    activation: float
    shares: tuple[Share, ...]  # one for each goal; they sum to the activation
    executability: float = 0.0
    weakest: str | None = None  # the least true of its preconditions
    weakest_truth: float = 1.0
    value: float = 0.0  # its execution value
    threshold: float = 0.0
    held: bool = False  # by `Commitment`
    reactive: bool = False  # activation does not count
    # The resource that it lacked or lost, or whose threshold it missed. None for a private one.
    resource: str | None = None
    needed: float = 0.0
    supply: float = 0.0
    rival: str | None = None  # who took that resource
    rival_value: float = 0.0
    rival_edge: Edge | None = None  # when it was beaten, or waits behind a weaker one that is held
    period: int | None = None  # if it stutters: it runs one cycle in this many

    @property
    def selected(self) -> bool:
        return self.verdict is Verdict.SELECTED

    def __str__(self) -> str:
        from ebnlang.engine.explain.words import describe_module

        return describe_module(self)


class CycleExplanation(NamedTuple):
    """Every module in one cycle, and what the mind made of its inputs."""

    modules: tuple[Explanation, ...]  # in declaration order
    truths: dict[str, float]  # of the propositions that the network reads
    importance: dict[str, float]  # by goal
    moods: dict[str, float]  # the truth of each one's `when`

    @property
    def summary(self) -> str:
        """What ran, or why nothing did."""
        from ebnlang.engine.explain.words import describe_outcome

        return describe_outcome(self)

    def __str__(self) -> str:
        return "\n\n".join([self.summary, *map(str, self.modules)])
