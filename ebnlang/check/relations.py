"""How each module stands to the others and to the goals, by number."""

from collections import defaultdict
from functools import cached_property

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.tables import REACHED
from ebnlang.engine.lowering import numbered
from ebnlang.engine.pairs import reached_pairs
from ebnlang.link.graph import Node, links_of, module_node
from ebnlang.link.network import Comparison, Literal, Module, Network
from ebnlang.link.reach import Reach


def compared(measure: str, operator: str, number: float) -> Literal:
    return Literal(str(Comparison(measure, operator, number)))


class Relations:
    def __init__(self, network: Network) -> None:
        self.network, self.links, self.reach = network, links_of(network), Reach(network)
        self.numbers = numbered(module.name for module in network.modules)
        self.goal_numbers = {goal.condition: n for n, goal in enumerate(network.goals)}
        # Its preconditions, and enough of each resource that a measure gives.
        self.needs = [
            (*module.preconditions, *self._supplies(module)) for module in network.modules
        ]
        self.fits = np.array([not self.reach.excesses(module) for module in network.modules])
        self._rivals: dict[frozenset[str], NDArray[np.intp]] = {}

    def _supplies(self, module: Module) -> list[Literal]:
        amounts = ((self.reach.supplies[use.resource], use.amount) for use in module.uses)
        return [compared(there, ">=", used) for there, used in amounts if isinstance(there, str)]

    def rivals(self, module: int) -> NDArray[np.intp]:
        """The other modules that use one of its resources."""
        used = frozenset(use.resource for use in self.network.modules[module].uses)
        if used not in self._rivals:
            users = {user for resource in used for user in self.users[resource].tolist()}
            self._rivals[used] = np.array(sorted(users), np.intp)
        everyone = self._rivals[used]
        others: NDArray[np.intp] = everyone[everyone != module]
        return others

    @cached_property
    def users(self) -> dict[str, NDArray[np.intp]]:
        """By resource."""
        users = defaultdict(list)
        for number, module in enumerate(self.network.modules):
            for use in module.uses:
                users[use.resource].append(number)
        return {name: np.array(numbers) for name, numbers in users.items()}

    def neighbours(self, module: int) -> list[int]:
        """Its rivals, and the modules at the other end of its links."""
        node = module_node(self.network.modules[module].name)
        ends = [link.source for link in self.links.entering(node)]
        ends += [link.target for link in self.links.leaving(node)]
        linked = [self.numbers[end.name] for end in ends if end.kind == "module"]
        return sorted({*self.rivals(module).tolist(), *linked})

    def servers(self, literal: Literal) -> list[int]:
        return [self.numbers[module.name] for module in self.links.servers(literal)]

    def made(self, module: int) -> list[Literal]:
        effects = self.links.effects(self.network.modules[module])
        return [effect.literal for effect in effects if effect.expectation > 0]

    @cached_property
    def cones(self) -> NDArray[np.bool_]:
        """By goal and module: whether a chain of predecessor links leads from one to the other."""
        return np.equal(reached_pairs(self.network, "anchored"), REACHED)

    @cached_property
    def depths(self) -> dict[int, int]:
        """How many links lie between each module and the nearest goal, if any do."""
        goals = [Node("goal", goal.name) for goal in self.network.goals]
        layers = enumerate(nx.bfs_layers(self.links.exciting, goals))
        return {
            self.numbers[node.name]: depth // 2  # every other layer is of literals
            for depth, layer in layers
            for node in layer
            if node.kind == "module"
        }

    @cached_property
    def needers(self) -> dict[Literal, list[int]]:
        """Those on the way to some goal, the nearest to one first."""
        depths = self.depths
        return {
            literal: sorted(
                (number for module in modules if (number := self.numbers[module.name]) in depths),
                key=depths.__getitem__,
            )
            for literal, modules in self.links.needers.items()
        }
