"""What a rule is given: the network, and the facts about it that several rules need."""

from collections import Counter
from functools import cached_property

import networkx as nx

from ebnlang.link.graph import LinkGraph, Node, links_of, literal_node, module_node
from ebnlang.link.linker import Linked
from ebnlang.link.network import Literal, Module, Network, Resource
from ebnlang.link.reach import Reach
from ebnlang.lint.typos import TypoIndex
from ebnlang.lint.vocabulary import Provided
from ebnlang.source.diagnostic import Label
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.syntax.occurrences import Namespace, Occurrence, occurrences
from ebnlang.syntax.tree import Word

MOST_LABELS = 6  # more places than this hide the one that matters


class Subject:
    def __init__(self, linked: Linked, network: Network, provided: Provided) -> None:
        self.linked = linked
        self.network = network
        self.provided = provided

    @property
    def is_library(self) -> bool:
        return not self.network.goals

    @property
    def spreads(self) -> bool:
        """Whether activation decides anything."""
        return self.network.parameters.arbitration != "reactive"

    def at(self, span: Span | None) -> Span:
        """A compiled network has no text, so its warnings point at the whole file."""
        return span or Span(self.linked.source, 0, 0)

    @cached_property
    def links(self) -> LinkGraph:
        return links_of(self.network)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.network)

    @cached_property
    def resources(self) -> dict[str, Resource]:
        return {resource.name: resource for resource in self.network.resources}

    @cached_property
    def sensed(self) -> set[str]:
        """The folded names of all that a sensor or a measure gives anew in each cycle."""
        return set(map(fold, [*self.provided.measures, *(s.name for s in self.network.sensors)]))

    @cached_property
    def stated(self) -> list[Word]:
        """The beliefs that .bdi files state at the start."""
        return [entry.name for tree in self.linked.trees for entry in tree.beliefs or ()]

    @cached_property
    def needers(self) -> dict[Literal, list[Module]]:
        """The modules that have each literal as a precondition."""
        found: dict[Literal, list[Module]] = {}
        for module in self.network.modules:
            for literal in module.preconditions:
                found.setdefault(literal, []).append(module)
        return found

    @cached_property
    def serving(self) -> set[str]:
        """The modules that some goal excites, by any chain of predecessor links."""
        return self.excited_by([Node("goal", goal.name) for goal in self.network.goals])

    def excited_by(self, sources: list[Node]) -> set[str]:
        graph = self.links.graph
        idle = [
            (literal_node(effect.literal), module_node(module.name))
            for module in self.network.modules
            for effect in module.effects
            if effect.expectation == 0
        ]
        layers = nx.bfs_layers(nx.restricted_view(graph, [], idle) if idle else graph, sources)
        return {node.name for layer in layers for node in layer if node.kind == "module"}

    @cached_property
    def slips(self) -> list[tuple[Occurrence, Occurrence]]:
        """Each proposition that is written once, with the one that it is probably a slip for."""
        mentions = [
            found
            for tree in self.linked.trees
            for found in occurrences(tree)
            if found.namespace is Namespace.PROPOSITION
            and found.block.kind != "Scenario"
            and not found.is_measure
        ]
        counts = Counter(found.word.key for found in mentions)
        # Of two that are both written once, a goal or a sensor is right, and else the earlier.
        mentions.sort(key=lambda found: (-counts[found.word.key], not found.defines))
        first: dict[str, Occurrence] = {}
        for found in mentions:
            first.setdefault(found.word.text, found)
        ranks = {name: rank for rank, name in enumerate(first)}
        inputs = set(self.network.inputs)
        suspects = [name for name in first if counts[first[name].word.key] == 1 and name in inputs]
        lookalikes = TypoIndex(first if suspects else ())
        slips = []
        for name in suspects:
            meant = min([name, *lookalikes.of(name)], key=ranks.__getitem__)
            if meant != name:
                slips.append((first[name], first[meant]))
        return slips

    @cached_property
    def misspelt(self) -> set[str]:
        """The names that `similar-name` warns of, so that no other rule need."""
        return {slip.word.text for slip, _ in self.slips}


def labels(*places: tuple[Span | None, str]) -> list[Label]:
    return [Label(span, message) for span, message in places[:MOST_LABELS] if span]
