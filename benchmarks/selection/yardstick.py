"""What selection is measured against: deathmatch-12's modules as rules, in two forms.

The rules are in the order of the file, so they do not make the network's choices. Six of the twelve
are never reached, which makes both forms quicker than a sensible order would.
"""

from collections.abc import Callable

import numpy as np
from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel, Selector, Sequence

from benchmarks.selection.trials import as_dicts
from ebnlang.link.network import Literal, Module, Network

TRUE_SHARE = 0.3  # of the propositions


class _Holds(Behaviour):
    def __init__(self, literal: Literal, world: dict[str, float]) -> None:
        super().__init__(str(literal))
        self.proposition, self.negated, self.world = literal.proposition, literal.negated, world

    def update(self) -> Status:
        holds = (self.world[self.proposition] > 0.5) != self.negated
        return Status.SUCCESS if holds else Status.FAILURE


class _Act(Behaviour):
    def update(self) -> Status:
        return Status.SUCCESS


def random_truths(network: Network, ticks: int) -> list[dict[str, float]]:
    truths = np.random.default_rng(0).random((ticks, len(network.inputs))) < TRUE_SHARE
    return as_dicts(network, truths * 1.0)


def conditionals(truths: dict[str, float]) -> tuple[str, str | None]:
    """The six rules that the tree reaches. Returns what the legs do, and what the hands do."""
    if truths["BeingShot"] > 0.5:
        legs = "Dodge"
    elif truths["EnemyInSight"] > 0.5:
        legs = "GoToEnemy"
    else:
        legs = "Explore"
    if truths["EnemyInSight"] > 0.5 and truths["LowAmmo"] <= 0.5:
        return legs, "Shoot"
    if truths["EnemyNear"] > 0.5:
        return legs, "Hammer"
    return legs, "StopShooting" if truths["EnemyInSight"] <= 0.5 else None


def ticker(network: Network) -> tuple[Callable[[dict[str, float]], None], Behaviour]:
    """A function that ticks the tree once with the given truths, and the tree's root."""
    world: dict[str, float] = {}

    def rule(module: Module) -> Sequence:
        conditions = [_Holds(literal, world) for literal in module.preconditions]
        return Sequence(module.name, memory=False, children=[*conditions, _Act(module.action)])

    def uses_hands(module: Module) -> bool:
        return any(use.resource == "Hands" for use in module.uses)

    hands = [rule(module) for module in network.modules if uses_hands(module)]
    legs = [rule(module) for module in network.modules if not uses_hands(module)]
    limbs = [Selector("Legs", False, legs), Selector("Hands", False, hands)]
    root = Parallel("Body", ParallelPolicy.SuccessOnAll(synchronise=False), limbs)

    def tick(truths: dict[str, float]) -> None:
        world.update(truths)
        root.tick_once()

    return tick, root
