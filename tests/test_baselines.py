"""What the benchmarks compare with is as strong as the docs say."""

from itertools import islice, product

from py_trees.common import Status

from benchmarks.selection.trials import load
from benchmarks.selection.yardstick import conditionals, ticker
from benchmarks.tasks.domains import tasks
from benchmarks.tasks.playing import World, play_rules


def test_the_conditionals_choose_as_the_tree_does():
    network = load("deathmatch-12")
    tick, root = ticker(network)
    for values in product([0.0, 1.0], repeat=len(network.inputs)):
        truths = dict(zip(network.inputs, values, strict=True))
        tick(truths)
        chosen = [
            limb.tip().name if limb.status == Status.SUCCESS else None for limb in root.children
        ]
        assert tuple(chosen) == conditionals(truths)


def test_the_back_chained_tree_finishes_crafting_tasks_at_little_over_the_cheapest_plan():
    some = list(islice(tasks("crafting", 0), 10))
    assert sum(map(play_rules, some)) < 1.2 * len(some)
    assert all(play_rules(task, World(mishaps=True, noise=True)) for task in some)
