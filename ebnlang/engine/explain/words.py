"""Explanations in words."""

from functools import lru_cache

from ebnlang.engine.explain.records import (
    CycleExplanation,
    Edge,
    Explanation,
    Origin,
    Share,
    Verdict,
)
from ebnlang.engine.kernels.tables import EPSILON
from ebnlang.source.wording import listing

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
}
_NO_CYCLE = "no cycle has run yet"


@lru_cache(maxsize=1024)  # a replay words every cycle, and most of its numbers repeat
def number(value: float) -> str:
    """Three decimals, but never so that a number which counts looks like nothing."""
    if abs(value) <= EPSILON:
        return "0"
    if abs(value) < 0.0005:
        return f"{value:.1g}"
    return f"{value:.3f}".rstrip("0").rstrip(".")


def describe_module(why: Explanation) -> str:
    lines = [headline(why)]
    if why.verdict is Verdict.NO_CYCLE:
        return lines[0]
    if why.period:
        lines.append(f"  {_stutter(why)}")
    counts = ", which reactive arbitration ignores" if why.reactive else ""
    shares = [share for share in why.shares if share.term or share.carried]
    lines.append(f"  Activation {number(why.activation)}{counts}{':' if shares else '.'}")
    lines += [f"    {_share(share)}" for share in shares]
    weakest = "it has no preconditions"
    if why.weakest:
        weakest = f"its weakest precondition is {why.weakest}, at {number(why.weakest_truth)}"
    lines.append(f"  Executability {number(why.executability)}: {weakest}.")
    return "\n".join(lines)


def headline(why: Explanation) -> str:
    if why.selected:
        bar = "it is held by Commitment" if why.held else f"threshold {number(why.threshold)}"
        return f"{why.module} ran, with execution value {number(why.value)} ({bar})."
    return f"{why.module} did not run: {_obstacle(why)}."


def _obstacle(why: Explanation) -> str:
    match why.verdict:
        case Verdict.NOT_EXECUTABLE:
            state = "all but false" if why.weakest_truth else "false"
            return f"its precondition {why.weakest} is {state}"
        case Verdict.LACKS_RESOURCE:
            needed, supply = number(why.needed), number(why.supply)
            return f"it needs {needed} of {why.resource}, and the supply is {supply}"
        case Verdict.NOT_WANTED:
            worst = min(why.shares, key=lambda share: share.term + share.carried)
            if worst.term + worst.carried < 0:
                return f"the goal {worst.goal} inhibits it"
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
        case Verdict.BEATEN:
            values = f"execution value {number(why.rival_value)} against {number(why.value)}"
            edge = f" {_EDGES[why.rival_edge]} and" if why.rival_edge in _EDGES else ""
            return f"{why.rival}{edge} took {why.resource} ({values})"
    return _NO_CYCLE


def _stutter(why: Explanation) -> str:
    return (
        f"It stutters, running one cycle in {why.period}: each run resets its threshold, and it "
        f"must wait for that to decay. Any Commitment above 0 cures that, as does a "
        f"GlobalThreshold below {number(why.value)}."
    )


def _share(share: Share) -> str:
    parts = []
    if share.kind:
        parts.append(f"{number(share.term)} {_route(share)}")
    if share.carried:
        parts.append(f"{number(share.carried)} carried by inertia")
    return f"{share.goal}: {'; '.join(parts)}"


def _route(share: Share) -> str:
    helps = share.kind == "predecessor"
    if share.origin is Origin.GOAL and not share.chain:
        return f"from the goal itself, for {'serving' if helps else 'harming'} it"
    deed = "bringing about" if helps else "undoing"
    text = f"for {deed} {share.literal}, which {share.source} needs"
    start = _ORIGINS.get(share.origin or Origin.GOAL, "the goal")
    return f"{text} ({' -> '.join((start, *reversed(share.chain)))})"


def describe_outcome(cycle: CycleExplanation) -> str:
    if ran := [why.module for why in cycle.modules if why.selected]:
        return f"{listing(ran)} ran."
    if cycle.modules[0].verdict is Verdict.NO_CYCLE:
        return f"Nothing ran: {_NO_CYCLE}."
    executable = [why for why in cycle.modules if why.verdict is not Verdict.NOT_EXECUTABLE]
    if not executable:
        return "Nothing ran: every module has a false precondition."
    waiting = [why for why in executable if why.verdict is Verdict.BELOW_THRESHOLD]
    if not waiting and not executable[0].reactive and not any(cycle.importance.values()):
        return "Nothing ran: no goal is relevant."
    if waiting:
        nearest = max(waiting, key=lambda why: why.value - why.threshold)
    else:
        nearest = max(executable, key=lambda why: why.value)
    text = f"Nothing ran. {nearest.module} came nearest, but {_obstacle(nearest)}."
    return f"{text} {_stutter(nearest)}" if nearest.period else text
