"""How each module stands to the others and to the goals, by number."""

import math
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

# Inertia has done its work once no more than this is left of what went before.
FADED = 0.01
LONGEST_FADING = 200
LONGEST_SETTLING = 1_000
# A history's selections are kept, a byte for each module and cycle.
MOST_KEPT = 8_000_000


def compared(measure: str, operator: str, number: float) -> Literal:
    return Literal(str(Comparison(measure, operator, number)))


class Ties:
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

    @cached_property
    def full_settling(self) -> int:
        """The cycles in which steady inputs have had their effect, in any mood."""
        network = self.network

        def values(field: str) -> list[float]:
            moods = (value for mood in network.moods for f, value in mood.settings if f == field)
            return [getattr(network.parameters, field), *moods]

        decay = min(filter(None, values("threshold_decay")), default=math.inf)
        cycles = 3 + min(max(values("global_threshold")) / decay, 2 * LONGEST_SETTLING)
        if not network.parameters.is_planned:
            inertia = min(max(*values("inertia"), FADED), FADED ** (1 / LONGEST_FADING))
            cycles += math.log(FADED, inertia) + 2 * max(self.depths.values(), default=0)
        return math.ceil(cycles)

    @property
    def settling(self) -> int:
        """As many of those as a phase is given."""
        return min(self.full_settling, LONGEST_SETTLING, self.longest_phase // 4)

    @cached_property
    def flickers(self) -> list[tuple[int, ...]]:
        """Runs of short phases, in which several cooldowns can start or several latches be set."""
        network = self.network
        sensors = (*network.sensors, *(each for rule in network.rules for each in rule.sensors))
        memories = sum(module.cooldown > 0 for module in network.modules)
        memories += sum(sensor.latch for sensor in sensors)
        paces = (1,) if network.parameters.is_planned else (1, 3)
        counts = [8] * (memories > 0) + [24] * (memories > 3)
        return [(pace,) * count for count in counts for pace in paces]

    @property
    def longest_phase(self) -> int:
        return MOST_KEPT // len(self.network.modules)
