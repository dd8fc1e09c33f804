"""Explanations as records, and the words that `str()` gives for them."""

import math
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ebnlang.link.graph import PREDECESSOR
from ebnlang.link.network import EPSILON
from ebnlang.source.wording import counted, listing
from ebnlang.syntax.terms import number_name


class Verdict(StrEnum):
    SELECTED = "selected"
    NOT_EXECUTABLE = "not executable"  # a precondition is false, or it is cooling down
    LACKS_RESOURCE = "lacks a resource"  # it needs more than there is
    NOT_WANTED = "not wanted"  # its activation is not above 0
    BELOW_THRESHOLD = "below threshold"
    WAITS = "waits"  # it would undo what another step needs, and something else can go first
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
    SEQUENCE = "sequence"  # under `planned`: it is the better step to take first
    READINESS = "readiness"  # under `planned`: what it half lacks could be made true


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
    # Under `planned`, of the way through the module to this goal.
    missing: tuple[str, ...] = ()  # the false preconditions of the module and of its chain
    cost: float | None = None  # of all its steps; infinite if the module cannot come to run
    runs: int = 1  # of the module, to bring `literal` about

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
    trust: float = 1.0  # as the cycle found it
    planned: bool = False
    weariness: float = 0.0  # what its wasted runs add to its cost
    undoes: str | None = None  # a true literal that it is held back for
    needed_by: str | None = None  # the step that needs that, or the next
    unreachable: str | None = None  # what cannot be had, for which its own way is void
    already: tuple[str, ...] = ()  # its useful effects, if it is not wanted because they hold
    cooling: int = 0  # the cycles of its cooldown that were left, this one among them
    # If `weakest` is a comparison: its measure and that measure's value, which is NaN if not given.
    reading: tuple[str, float] | None = None

    @property
    def selected(self) -> bool:
        return self.verdict is Verdict.SELECTED

    def __str__(self) -> str:
        return _describe_module(self)


class CycleExplanation(NamedTuple):
    """Every module in one cycle, and what the mind made of its inputs."""

    modules: tuple[Explanation, ...]  # in declaration order
    truths: dict[str, float]  # of the propositions that the network reads
    importance: dict[str, float]  # by goal
    moods: dict[str, float]  # the truth of each one's `when`
    # By goal, as measures and moods have made them. Old pickles have none.
    strengths: dict[str, float] = {}  # noqa: RUF012 (nothing changes it)

    @property
    def summary(self) -> str:
        """What ran, or why nothing did."""
        return _describe_outcome(self)

    def __str__(self) -> str:
        return "\n\n".join([self.summary, *map(str, self.modules)])


_ORIGINS = {
    Origin.LEAK: "the sigmoid's leak",
    Origin.INERTIA: "earlier cycles",
    Origin.LOOP: "a loop",
    Origin.FAR: "...",
}
_EDGES = {
    Edge.COMMITMENT: "is held by Commitment",
    Edge.PRIORITY: "has the higher priority",
    Edge.ORDER: "is declared first",
    Edge.SEQUENCE: "is the better step to take first",
    Edge.READINESS: "is on the surer way",
}
_NO_CYCLE = "no cycle has run yet"
LEAST_WRITTEN = 0.0005  # less than this rounds to 0


@lru_cache(maxsize=4096)  # a replay words every cycle, and most of its numbers repeat
def number(value: float) -> str:
    """Three decimals, but never so that a number which counts looks like nothing."""
    size = abs(value)
    if size < LEAST_WRITTEN:
        return "0" if size <= EPSILON else "~0"
    if 1e15 <= size < math.inf:
        return f"{value:.3g}"
    return f"{value:.3f}".rstrip("0").rstrip(".")


def worth(value: float, planned: bool) -> str:
    """Under `planned`, the worth of a long way counts however small it is."""
    return f"{value:.1g}" if planned and 0 < abs(value) < LEAST_WRITTEN else number(value)


def ranked_shares(why: Explanation) -> list[Share]:
    """Those that brought anything. What decided comes first."""
    shares = [share for share in why.shares if share.term or share.carried]
    if len(shares) > 1:
        shares.sort(key=lambda share: -abs(share.term + share.carried))
    return shares


def telling_shares(why: Explanation) -> list[Share]:
    """Without what inertia has all but lost. The strongest link stays, since it may decide."""
    return [
        share
        for rank, share in enumerate(ranked_shares(why))
        if abs(share.term) >= LEAST_WRITTEN
        or abs(share.carried) >= LEAST_WRITTEN
        or (rank == 0 and share.kind)
    ]


def _describe_module(why: Explanation) -> str:
    lines = [_headline(why)]
    if why.verdict is Verdict.NO_CYCLE:
        return lines[0]
    if why.period:
        lines.append(f"  {_stutter(why)}")
    counts = ", which reactive arbitration ignores" if why.reactive else ""
    shares = telling_shares(why)
    lines.append(
        f"  Activation {worth(why.activation, why.planned)}{counts}{':' if shares else '.'}"
    )
    for share in shares:
        lines.append(f"    {_share(share, why.planned)}")
        if share.cost is not None:
            lines.append(f"      {_way(share.cost, share.missing, share.runs)}")
    if why.undoes and why.verdict is not Verdict.WAITS:
        lines.append(f"  It yields to its equals, since it {_undoing(why)}.")
    if why.trust < 1:
        lines.append(f"  Trust {worth(why.trust, True)}: failures have lowered its expectations.")
    if why.weariness:
        lines.append(f"  It costs {number(why.weariness)} more, for runs that led no nearer.")
    weakest = "it has no preconditions"
    if why.weakest:
        weakest = f"its weakest precondition is {why.weakest}, at {number(why.weakest_truth)}"
    weakest += _reading(why)
    if why.cooling:
        weakest = f"it is cooling down; {weakest}"
    lines.append(f"  Executability {number(why.executability)}: {weakest}.")
    return "\n".join(lines)


def _headline(why: Explanation) -> str:
    if why.selected:
        bar = "it is held by Commitment" if why.held else f"threshold {number(why.threshold)}"
        return f"{why.module} ran, with execution value {worth(why.value, why.planned)} ({bar})."
    return f"{why.module} did not run: {_obstacle(why)}."


def _obstacle(why: Explanation) -> str:
    match why.verdict:
        case Verdict.NOT_EXECUTABLE if why.cooling:
            return f"its cooldown had {counted(why.cooling, 'cycle')} left"
        case Verdict.NOT_EXECUTABLE:
            state = "all but false" if why.weakest_truth else "false"
            return f"its precondition {why.weakest} is {state}{_reading(why)}"
        case Verdict.LACKS_RESOURCE:
            needed, supply = number(why.needed), number(why.supply)
            return f"it needs {needed} of {why.resource}, and the supply is {supply}"
        case Verdict.NOT_WANTED:
            worst = min(why.shares, key=lambda share: share.term + share.carried)
            if worst.term + worst.carried < (0 if why.planned else -EPSILON):
                return f"the goal {worst.goal} inhibits it"
            if why.unreachable:
                lack = f"which also needs {why.unreachable}, and nothing can bring that about"
                return f"it leads to {why.needed_by}, {lack}"
            if why.already:
                return f"what it would bring about already holds ({listing(why.already)})"
            return "no goal gives it activation"
        case Verdict.BELOW_THRESHOLD:
            owner = f"the threshold of {why.resource}" if why.resource else "its threshold"
            text = f"its execution value {number(why.value)} is not above {owner}"
            text += f", {number(why.threshold)}"
            if why.rival:
                text += f", which {why.rival} resets by running"
            if why.rival_edge:
                text += f" (it is weaker, at {number(why.rival_value)}, but Commitment holds it)"
            return text
        case Verdict.WAITS:
            return f"it {_undoing(why)}, and that way comes first"
        case Verdict.BEATEN:
            theirs, ours = (worth(each, why.planned) for each in (why.rival_value, why.value))
            values = f"execution value {theirs} against {ours}"
            edge = f" {_EDGES[why.rival_edge]} and" if why.rival_edge in _EDGES else ""
            return f"{why.rival}{edge} took {why.resource} ({values})"
    return _NO_CYCLE


def _reading(why: Explanation) -> str:
    if why.reading is None:
        return ""
    measure, value = why.reading
    return f" ({measure} is {'not given' if math.isnan(value) else number_name(value)})"


def _stutter(why: Explanation) -> str:
    return (
        f"It stutters, running one cycle in {why.period}: each run resets its threshold, and it "
        f"must wait for that to decay. Any Commitment above 0 cures that, as does a "
        f"GlobalThreshold below {number(why.value)}."
    )


def _undoing(why: Explanation) -> str:
    return f"would undo {why.undoes}, which {why.needed_by} still needs"


def _way(cost: float, missing: tuple[str, ...], runs: int) -> str:
    price = f"costs {number(cost)}" if cost < math.inf else "cannot be started from here"
    price += f", with {runs:,} runs of this step" if runs > 1 else ""
    return f"The way {price}{f', and still lacks {listing(missing)}' if missing else ''}."


def _share(share: Share, planned: bool) -> str:
    parts = []
    if share.kind:
        route = _route(share.kind, share.literal, share.chain, share.origin)
        parts.append(f"{worth(share.term, planned)} {route}")
    if abs(share.carried) >= LEAST_WRITTEN:
        parts.append(f"{number(share.carried)} carried by inertia")
    return f"{share.goal}: {'; '.join(parts)}"


@lru_cache(maxsize=4096)
def _route(kind: str, literal: str | None, chain: tuple[str, ...], origin: Origin | None) -> str:
    helps = kind == PREDECESSOR
    if origin is Origin.GOAL and not chain:
        return f"from the goal itself, for {'serving' if helps else 'harming'} it"
    deed = "bringing about" if helps else "undoing"
    text = f"for {deed} {literal}, which {chain[0]} needs"
    start = _ORIGINS.get(origin or Origin.GOAL, "the goal")
    return f"{text} ({' -> '.join((start, *reversed(chain)))})"


def _describe_outcome(cycle: CycleExplanation) -> str:
    if ran := [why.module for why in cycle.modules if why.selected]:
        return f"{listing(ran)} ran."
    if cycle.modules[0].verdict is Verdict.NO_CYCLE:
        return f"Nothing ran: {_NO_CYCLE}."
    executable = [why for why in cycle.modules if why.verdict is not Verdict.NOT_EXECUTABLE]
    if not executable:
        cooling = " is cooling down or" * any(why.cooling for why in cycle.modules)
        return f"Nothing ran: every module{cooling} has a false precondition."
    waiting = [why for why in executable if why.verdict is Verdict.BELOW_THRESHOLD]
    if not waiting and not executable[0].reactive and not any(cycle.importance.values()):
        return "Nothing ran: no goal is relevant."
    if waiting:
        nearest = max(waiting, key=lambda why: why.value - why.threshold)
    else:
        nearest = max(executable, key=lambda why: why.value)
    text = f"Nothing ran. {nearest.module} came nearest, but {_obstacle(nearest)}."
    return f"{text} {_stutter(nearest)}" if nearest.period else text
