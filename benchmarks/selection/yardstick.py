"""The behaviour tree that selection is measured against: deathmatch-12's choices, in py_trees."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel, Selector, Sequence

from ebnlang.link.network import Literal, Module, Network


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


def ticker(network: Network) -> tuple[Callable[[dict[str, float]], None], int]:
    """A function that ticks the tree once with the given truths, and the nodes below its root."""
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

    return tick, sum(node is not root for node in root.iterate())
