"""A network's links (the thesis's section 2.1.1), which lints, pictures and the engine all read.

Links can number modules squared, so they are not stored. The graph has a node for each literal
instead, and is as large as the source. Its edges run the way that activation flows: from a goal or
module to each literal that it needs, and from a literal to each module that has it as an effect.
A module also has an edge to each resource that it uses. A link is a path through one literal.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import networkx as nx

from ebnlang.link.amounts import Amounts
from ebnlang.link.network import Effect, Goal, Literal, Module, Network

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


class Inlet(NamedTuple):
    """All the links of one kind that enter a module by one of its effects."""

    kind: str  # PREDECESSOR or CONFLICT
    literal: Literal  # what their sources need
    expectation: float
    goal: Goal | None  # the goal whose condition that is
    step: float | None  # how far a run moves the measure, if the effect follows from that


def module_node(name: str) -> Node:
    return Node("module", name)


def _literal_node(literal: Literal) -> Node:
    return Node("literal", str(literal))


def links_of(network: Network) -> "LinkGraph":
    """Derived on first use, and then kept with the network."""
    kept = vars(network)
    if "_links" not in kept:
        kept["_links"] = LinkGraph(network)
    links: LinkGraph = kept["_links"]
    return links


class LinkGraph:
    """Iterating gives the goals' links and then the modules', in declaration order."""

    def __init__(self, network: Network) -> None:
        self._goals = {Node("goal", goal.name): goal for goal in network.goals}
        self._modules = {module_node(module.name): module for module in network.modules}
        self._literals: dict[Node, Literal] = {}
        self.amounts = Amounts(network)
        self._effects = {module.name: self.amounts.effects(module) for module in network.modules}
        graph: nx.DiGraph[Node] = nx.DiGraph()
        graph.add_nodes_from([*self._goals, *self._modules])
        graph.add_nodes_from(Node("resource", resource.name) for resource in network.resources)
        for node, goal in self._goals.items():
            graph.add_edge(node, self._add_literal(goal.condition))
        for node, module in self._modules.items():
            for literal in module.preconditions:
                graph.add_edge(node, self._add_literal(literal))
            for effect in self.effects(module):
                graph.add_edge(self._add_literal(effect.literal), node, weight=effect.expectation)
            for use in module.uses:
                graph.add_edge(node, Node("resource", use.resource), weight=use.amount)
        self.graph = graph

    def _add_literal(self, literal: Literal) -> Node:
        self._literals.setdefault(node := _literal_node(literal), literal)
        return node

    def effects(self, module: Module) -> Sequence[Effect]:
        """Those that are written, and those that follow from what it does to a measure."""
        return self._effects[module.name]

    def makers(self, literal: Literal) -> Sequence[Module]:
        """The modules that have this literal as an effect."""
        return self._makers.get(literal, ())

    def servers(self, literal: Literal) -> Sequence[Module]:
        """The makers whose expectation is above 0."""
        return self._servers.get(literal, ())

    def expectation(self, module: Module, effect: Literal) -> float:
        return float(self.graph.edges[_literal_node(effect), module_node(module.name)]["weight"])

    @cached_property
    def _makers(self) -> dict[Literal, list[Module]]:
        return self._modules_by_literal(self.graph.adjacency())

    @cached_property
    def _servers(self) -> dict[Literal, list[Module]]:
        return self._modules_by_literal(self.exciting.adjacency())

    @cached_property
    def needers(self) -> dict[Literal, list[Module]]:
        """The modules that need each literal. One that none needs is left out."""
        return self._modules_by_literal(self.graph.pred.items())

    @cached_property
    def goals(self) -> dict[Literal, Goal]:
        """The goal that needs each literal."""
        return {goal.condition: goal for goal in self._goals.values()}

    def _modules_by_literal(
        self, adjacency: Iterable[tuple[Node, Iterable[Node]]]
    ) -> dict[Literal, list[Module]]:
        literals, modules = self._literals, self._modules
        return {
            literals[node]: found
            for node, ends in adjacency
            if node in literals and (found := [modules[end] for end in ends if end in modules])
        }

    @cached_property
    def exciting(self) -> Any:
        """The graph without the effects of expectation 0, through which nothing spreads."""
        idle = [(a, b) for a, b, edge in self.graph.edges(data=True) if edge.get("weight") == 0]
        return nx.restricted_view(self.graph, [], idle) if idle else self.graph

    def excited_by(self, sources: Iterable[Node]) -> set[str]:
        """The modules at the end of any chain of predecessor links from these, and among them."""
        layers = nx.bfs_layers(self.exciting, list(sources))
        return {node.name for layer in layers for node in layer if node.kind == "module"}

    def inlets(self, module: Module) -> Iterator[Inlet]:
        """The links into a module, in groups whose number is linear in the source."""
        for effect in self.effects(module):
            for kind, need in (PREDECESSOR, effect.literal), (CONFLICT, effect.literal.opposite):
                goal = self.goals.get(need)
                if goal or need in self.needers:
                    yield Inlet(kind, need, effect.expectation, goal, effect.step)

    def entering(self, target: Node) -> Iterator[Link]:
        if target.kind == "resource":
            for source, edge in self.graph.pred.get(target, {}).items():
                yield Link(RESOURCE, source, target, None, edge["weight"])
        for inlet in self.inlets(self._modules[target]) if target in self._modules else ():
            for source in self.graph.pred[_literal_node(inlet.literal)]:
                if source != target:
                    yield Link(inlet.kind, source, target, inlet.literal, inlet.expectation)

    def leaving(self, source: Node) -> Iterator[Link]:
        for end, edge in self.graph.succ.get(source, {}).items():
            if end.kind == "resource":
                yield Link(RESOURCE, source, end, None, edge["weight"])
            elif need := self._literals.get(end):
                for kind, effect in (PREDECESSOR, end), (CONFLICT, _literal_node(need.opposite)):
                    for target, made in self.graph.succ.get(effect, {}).items():
                        if target != source:
                            yield Link(kind, source, target, need, made["weight"])

    def __iter__(self) -> Iterator[Link]:
        for source in *self._goals, *self._modules:
            yield from self.leaving(source)

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _count(self) -> int:
        """Counted without making the links."""
        count = 0
        for need in {*self.goals, *self.needers}:
            sources = (need in self.goals) + len(self.needers.get(need, ()))
            count += sources * (len(self.makers(need)) + len(self.makers(need.opposite)))
        for module in self._modules.values():
            changed = {effect.literal.proposition for effect in self.effects(module)}
            to_itself = sum(need.proposition in changed for need in module.preconditions)
            count += len(module.uses) - to_itself
        return count
