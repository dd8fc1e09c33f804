"""The control for crafting tasks: the back-chained behaviour tree that an author would write.

For each thing that is wanted and missing, it takes a recipe whose parts are in hand, or else the
cheapest. It gets the parts, goes to the place and makes it. Every order is fixed before play, from
the recipes, their costs and the start.
"""

from collections.abc import Callable, Mapping
from functools import cache

from benchmarks.tasks.task import Action, Task


def _is_place(fact: str) -> bool:
    return fact.startswith("At")


def tree_for(task: Task) -> Callable[[Mapping[str, float]], tuple[str, ...]]:
    """Returns a function like `Mind.step`. No recipe of the task may lead back to itself."""

    def makers(fact: str) -> list[Action]:
        return [action for action in task.actions if fact in action.adds]

    @cache
    def cost(fact: str) -> int:
        return 0 if fact in task.start else min(map(whole_cost, makers(fact)))

    def whole_cost(action: Action) -> int:
        return action.cost + sum(map(cost, action.needs))

    @cache
    def recipes(fact: str) -> list[Action]:
        return sorted(makers(fact), key=whole_cost)

    @cache
    def depth(fact: str) -> int:
        return max((1 + depth(need) for each in makers(fact) for need in each.needs), default=0)

    def in_order(facts: list[str]) -> list[str]:
        """What may use up another part comes before that part, and the place comes last."""
        return sorted(facts, key=lambda fact: (_is_place(fact), -depth(fact)))

    def step(truths: Mapping[str, float]) -> tuple[str, ...]:
        def holds(fact: str) -> bool:
            return truths.get(fact, 0) > 0.5

        def has_the_parts(recipe: Action) -> bool:
            parts = [need for need in recipe.needs if not _is_place(need)]
            return bool(parts) and all(map(holds, parts))

        def first_missing(facts: list[str]) -> str | None:
            return next((fact for fact in in_order(facts) if not holds(fact)), None)

        wanted, chosen = first_missing(task.goal), ()
        while wanted:
            recipe = next(filter(has_the_parts, recipes(wanted)), recipes(wanted)[0])
            wanted, chosen = first_missing(recipe.needs), (recipe.name,)
        return chosen

    return step
