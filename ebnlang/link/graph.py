"""The predecessor, conflict and resource links, derived on demand from a bipartite graph.

Links can number modules squared, but the graph is as large as the source. Its edges run the way
that activation flows: from a goal or module to each literal that it needs, and from a literal to
each module that has it as an effect. A module also has an edge to each resource that it uses.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import networkx as nx

from ebnlang.link.network import Literal, Network

PREDECESSOR, CONFLICT, RESOURCE = "predecessor", "conflict", "resource"


class Node(NamedTuple):
    kind: str  # "goal", "module", "resource" or "literal"
    name: str


class Link(NamedTuple):
    kind: str  # PREDECESSOR, CONFLICT or RESOURCE
    source: Node
    target: Node
    literal: Literal | None  # what the source needs; None for a resource link
    weight: float  # the expectation of the target's effect, or the amount used


def literal_node(literal: Literal) -> Node:
    return Node("literal", str(literal))


def module_node(name: str) -> Node:
    return Node("module", name)


class LinkGraph:
    """Iterating gives the goals' links and then the modules', in declaration order."""

    def __init__(self, network: Network) -> None:
        self.graph: nx.DiGraph[Node] = nx.DiGraph()
        self._needs: dict[Node, tuple[Literal, ...]] = {
            Node("goal", g.name): (g.condition,) for g in network.goals
        } | {module_node(module.name): module.preconditions for module in network.modules}
        self._modules = {module_node(module.name): module for module in network.modules}
        self.graph.add_nodes_from(self._needs)
        self.graph.add_nodes_from(Node("resource", each.name) for each in network.resources)
        self.graph.add_edges_from(
            (node, literal_node(literal))
            for node, needs in self._needs.items()
            for literal in needs
        )
        self.graph.add_weighted_edges_from(
            (literal_node(effect.literal), node, effect.expectation)
            for node, module in self._modules.items()
            for effect in module.effects
        )
        self.graph.add_weighted_edges_from(
            (node, Node("resource", use.resource), use.amount)
            for node, module in self._modules.items()
            for use in module.uses
        )

    def __iter__(self) -> Iterator[Link]:
        for source in self._needs:
            yield from self.leaving(source)

    def __len__(self) -> int:
        """Counted without making them."""
        count = sum(len(module.uses) for module in self._modules.values())
        for source, needs in self._needs.items():
            for literal in needs:
                for either in literal, literal.opposite:
                    makers = self.makers(either)
                    count += len(makers) - (source in makers)
        return count

    def makers(self, literal: Literal) -> Mapping[Node, Mapping[str, float]]:
        """The modules that have this effect, each with its expectation as "weight"."""
        return self.graph.succ.get(literal_node(literal), {})

    def needers(self, literal: Literal) -> Collection[Node]:
        """The goals and modules that need this literal."""
        return self.graph.pred.get(literal_node(literal), {})

    def leaving(self, source: Node) -> Iterator[Link]:
        for literal in self._needs.get(source, ()):
            for kind, effect in (PREDECESSOR, literal), (CONFLICT, literal.opposite):
                for target, edge in self.makers(effect).items():
                    if target != source:
                        yield Link(kind, source, target, literal, edge["weight"])
        for use in self._modules[source].uses if source in self._modules else ():
            yield Link(RESOURCE, source, Node("resource", use.resource), None, use.amount)

    def entering(self, target: Node) -> Iterator[Link]:
        if target.kind == "resource":
            for source, edge in self.graph.pred.get(target, {}).items():
                yield Link(RESOURCE, source, target, None, edge["weight"])
        for effect in self._modules[target].effects if target in self._modules else ():
            for kind, literal in (PREDECESSOR, effect.literal), (CONFLICT, effect.literal.opposite):
                for source in self.needers(literal):
                    if source != target:
                        yield Link(kind, source, target, literal, effect.expectation)


def links_of(network: Network) -> LinkGraph:
    return LinkGraph(network)
