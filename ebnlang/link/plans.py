"""The chain of acts from what is believed to a desire. It is for people: the engine needs none."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from ebnlang.link.graph import links_of
from ebnlang.link.network import Effect, Goal, Literal, Module, Network
from ebnlang.source.wording import listing

BELIEVED_FROM = 0.5
MOST_WORK = 1_000_000  # literals and acts looked at, for all desires: a few seconds

_State = frozenset[str]  # the propositions that are believed


class _TooManyError(Exception):
    pass


def describe_plans(
    network: Network, truths: Mapping[str, float], importance: Mapping[str, float]
) -> Iterator[str]:
    """A line for each desire, the most important first, and under it one for each step."""
    planner = _Planner(network)
    state = frozenset(name for name, truth in truths.items() if truth >= BELIEVED_FROM)
    for goal in sorted(network.goals, key=lambda goal: -importance[goal.name]):
        unmet = ([need for need in both if not _holds(need, state)] for both in goal.context)
        lacking = min(unmet, key=len, default=[])
        if _holds(goal.condition, state):
            yield f"{goal.name} is already believed."
            continue
        if not lacking and not importance[goal.name]:
            yield f"{goal.name} is set aside: it has no priority, or the opposite desire has more."
            continue
        standing = "is desired now"
        if lacking:
            standing = f"is not desired until it believes {listing(list(map(str, lacking)))}"
        try:
            steps = planner.plan(goal, state)
        except _TooManyError:
            yield f"{goal.name} {standing}; there are too many chains of acts to search."
            continue
        if steps is None:
            yield f"{goal.name} {standing}, and no chain of acts leads to it."
            continue
        yield f"{goal.name} {standing}. The plan:"
        for number, step in enumerate(steps, start=1):
            yield f"  {number}. {_describe(step)}"


def _describe(step: Module) -> str:
    effects = listing([str(effect.literal) for effect in step.effects])
    if not step.name:
        return f"wait for {effects}, which no act causes"
    return f"do {step.name}" if effects == step.name else f"do {step.name}, causing {effects}"


class _Planner:
    """A best-first search. A step with no name is a wait for what only the world can bring."""

    def __init__(self, network: Network) -> None:
        self._makers = links_of(network).makers
        self._work = 0

    def plan(self, goal: Goal, state: _State) -> list[Module] | None:
        """First the desire's conditions, and then the desire."""
        for may_wait in (False, True) if self._makers(goal.condition) else ():
            for conditions in goal.context or [()]:
                first = self._search(conditions, state, may_wait)
                if first is not None and (midway := _after(first, state)) is not None:
                    rest = self._search([goal.condition], midway, may_wait)
                    if rest is not None:
                        return first + rest
        return None

    def _search(self, aim: Sequence[Literal], start: _State, may_wait: bool) -> list[Module] | None:
        needs = self._needs(aim, None)
        moves = list(dict.fromkeys(act for need in needs for act in self._makers(need)))
        if may_wait:
            moves += [Module("", "", (), (Effect(n),)) for n in needs if not self._makers(n)]
        order = count()
        queue: list[tuple[int, int, int, _State, list[Module]]] = [(0, 0, 0, start, [])]
        seen = {start}
        while queue:
            *_, state, steps = heapq.heappop(queue)
            if all(_holds(literal, state) for literal in aim):
                return _without_detours(steps, aim, start)
            self._spend(len(moves))
            for move in moves:
                if (reached := _after([move], state)) is not None and reached not in seen:
                    seen.add(reached)
                    left = len(self._needs(aim, reached))
                    entry = len(steps) + left, left, next(order), reached, [*steps, move]
                    heapq.heappush(queue, entry)
        return None

    def _needs(self, aim: Sequence[Literal], state: _State | None) -> list[Literal]:
        """The literals that some way to the aim lacks; with no state, all that any way needs."""
        found, seen = [], set(aim)
        waiting = list(aim)
        for literal in waiting:
            if state is None or not _holds(literal, state):
                found.append(literal)
                for need in (n for act in self._makers(literal) for n in act.preconditions):
                    if need not in seen:
                        seen.add(need)
                        waiting.append(need)
        self._spend(len(waiting))
        return found

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise _TooManyError


def _holds(literal: Literal, state: _State) -> bool:
    return (literal.proposition in state) != literal.negated


def _after(steps: Sequence[Module], state: _State) -> _State | None:
    """None where a step's conditions do not hold."""
    for step in steps:
        if not all(_holds(literal, state) for literal in step.preconditions):
            return None
        state ^= {e.literal.proposition for e in step.effects if not _holds(e.literal, state)}
    return state


def _without_detours(steps: list[Module], aim: Sequence[Literal], start: _State) -> list[Module]:
    for index in reversed(range(len(steps))):
        shorter = steps[:index] + steps[index + 1 :]
        end = _after(shorter, start)
        if end is not None and all(_holds(literal, end) for literal in aim):
            steps = shorter
    return steps
