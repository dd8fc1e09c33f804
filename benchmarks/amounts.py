"""Crafting with amounts, under `Spreading planned`: how many tasks are finished, and at what cost.

    python -m benchmarks.amounts

A task has three raw goods to gather, and four made ones with one or two recipes each. A recipe uses
up one to three of each of its inputs, and the goal is one to three of the last good. A run takes as
many cycles as it costs, and is then reported. A cost is the cycles taken over those of the cheapest
plan, which exhaustive search finds. An agent gives up at 12 times that.
"""

import heapq
import random
from statistics import fmean, median
from typing import NamedTuple

import ebnlang
from benchmarks import script

RAW, MADE = 3, 4
GIVE_UP = 12  # times the cheapest plan


class Recipe(NamedTuple):
    good: int
    yields: int
    inputs: dict[int, int]
    cost: int

    def after(self, stock: tuple[int, ...]) -> tuple[int, ...] | None:
        if any(stock[good] < count for good, count in self.inputs.items()):
            return None
        change = {good: -count for good, count in self.inputs.items()} | {self.good: self.yields}
        return tuple(held + change.get(good, 0) for good, held in enumerate(stock))


def recipes(chance: random.Random) -> list[Recipe]:
    found = []
    for good in range(RAW + MADE):
        for _ in range(chance.randint(1, 2)):
            used = chance.sample(range(good), chance.randint(1, 2)) if good >= RAW else []
            inputs = {each: chance.randint(1, 3) for each in used}
            found.append(Recipe(good, chance.randint(1, 3), inputs, chance.randint(1, 6)))
    return found


def network_of(known: list[Recipe], wanted: int) -> ebnlang.Network:
    blocks = [
        "Resource name Body endResource Parameters name Spreading value planned endParameters",
        f"Goal condition Stock({RAW + MADE - 1}) >= {wanted} endGoal",
    ]
    for number, (good, yields, inputs, cost) in enumerate(known):
        needs, uses = (
            " ".join(f"Stock({g}) {op} {n}" for g, n in inputs.items()) for op in (">=", "-=")
        )
        blocks.append(
            f"Module precondition {needs} action Make({number}) cost {cost} "
            f"effects Stock({good}) += {yields} {uses} using Body endModule"
        )
    return ebnlang.loads("\n".join(blocks))


def cheapest(known: list[Recipe], wanted: int) -> int:
    useful = {RAW + MADE - 1}
    for recipe in reversed(known):
        useful.update(recipe.inputs if recipe.good in useful else ())
    queue, seen = [(0, (0,) * (RAW + MADE))], set()
    while True:
        cost, stock = heapq.heappop(queue)
        if stock[-1] >= wanted:
            return cost
        for recipe in known if stock not in seen else ():
            # Nothing is gained by making more of a good before what there is runs short.
            if recipe.good in useful and stock[recipe.good] < 3 and (after := recipe.after(stock)):
                heapq.heappush(queue, (cost + recipe.cost, after))
        seen.add(stock)


def play(known: list[Recipe], wanted: int, most_cycles: int) -> int | None:
    mind = ebnlang.Mind(network_of(known, wanted), unknown="ignore")
    by_name = {f"Make({number})": recipe for number, recipe in enumerate(known)}
    stock, running, spent = (0,) * (RAW + MADE), (), 0
    for cycle in range(most_cycles):
        if stock[-1] >= wanted:
            return cycle
        selected = mind.step({f"Stock({good})": held for good, held in enumerate(stock)})
        running, spent = selected, 1 + spent * (selected == running)
        if selected and spent == by_name[selected[0]].cost:
            stock, spent = by_name[selected[0]].after(stock) or stock, 0
            mind.report(selected[0], worked=True)
    return None


def main() -> None:
    parser = script.parser_for(__doc__)
    parser.add_argument("--tasks", type=int, default=200)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    if options.tasks <= 0:
        parser.error("--tasks must be more than 0")
    costs = []
    for seed in range(options.seed, options.seed + options.tasks):
        known, wanted = recipes(chance := random.Random(seed)), chance.randint(1, 3)
        least = cheapest(known, wanted)
        if cycles := play(known, wanted, GIVE_UP * least):
            costs.append(cycles / least)
    row = f"{len(costs)} of {options.tasks}", f"{fmean(costs):.2f}", f"{median(costs):.2f}"
    script.print_table(["Finished", "Mean cost", "Median"], [row])


if __name__ == "__main__":
    script.run(main)
