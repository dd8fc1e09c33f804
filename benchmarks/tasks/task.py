"""A planning task, and the cost of its cheapest plan."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple


class Action(NamedTuple):
    name: str
    needs: Sequence[str]
    adds: Sequence[str]
    removes: Sequence[str]
    cost: int = 1


class Task(NamedTuple):
    name: str
    start: Sequence[str]
    goal: Sequence[str]
    actions: Sequence[Action]
    cheapest: int


def solved(name: str, start: list[str], goal: list[str], actions: list[Action]) -> Task:
    """The task with the cost of its cheapest plan, by Dijkstra's search over all its states."""
    bits: dict[str, int] = {}

    def mask(facts: Iterable[str]) -> int:
        return sum({bits.setdefault(fact, 1 << len(bits)) for fact in facts})

    moves = [(mask(a.needs), mask(a.adds), ~mask(a.removes), a.cost) for a in actions]
    # A fact that nothing reads would only multiply the states.
    read = mask([*goal, *(fact for action in actions for fact in action.needs)])
    wanted, frontier = mask(goal), [(0, mask(start))]
    best = {mask(start): 0}
    while frontier:
        spent, state = heappop(frontier)
        if state & wanted == wanted:
            return Task(name, start, goal, actions, spent)
        for needs, adds, keeps, cost in moves if spent == best[state] else ():
            if state & needs == needs:
                after = (state & keeps | adds) & read
                if after not in best or spent + cost < best[after]:
                    best[after] = spent + cost
                    heappush(frontier, (spent + cost, after))
    raise ValueError(f"{name} has no plan")
