"""What a rule is given: the network, and the facts about it that several rules need."""

from functools import cached_property

from ebnlang.link.graph import LinkGraph, Node, links_of
from ebnlang.link.linker import Linked
from ebnlang.link.network import Network, Resource
from ebnlang.link.reach import Reach
from ebnlang.lint.typos import Typo, TypoFinder
from ebnlang.lint.vocabulary import NO_NAMES, Vocabulary, uses_vocabulary
from ebnlang.source.diagnostic import Label
from ebnlang.source.names import term_key
from ebnlang.source.span import Span
from ebnlang.syntax.tree import Word

MOST_LABELS = 6  # more places than this hide the one that matters


class Analysis:
    def __init__(
        self, linked: Linked, network: Network, standard: Vocabulary, own: Vocabulary | None
    ) -> None:
        self.linked = linked
        self.network = network
        self.has_own_code = own is not None
        # A standard name is provided to every network, but suggested only to one for its game.
        self.provided = standard.joined(own or NO_NAMES)
        self.suggested = self.provided if uses_vocabulary(linked, standard) else own or NO_NAMES

    @property
    def is_library(self) -> bool:
        return not self.network.goals

    @property
    def spreads(self) -> bool:
        """Whether activation decides anything."""
        return self.network.parameters.arbitration != "reactive"

    @property
    def spreads_locally(self) -> bool:
        """Whether activation decides, and moves a link a cycle through `Inertia` and `Transfer`."""
        return self.spreads and not self.network.parameters.is_planned

    def at(self, span: Span | None) -> Span:
        """A compiled network has no text, so its warnings point at the whole file."""
        return span or Span(self.linked.source, 0, 0)

    @property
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
        sensors = (sensor.name for sensor in self.network.sensors)
        return set(map(term_key, [*self.provided.measures, *sensors]))

    @cached_property
    def stated(self) -> list[Word]:
        """The beliefs that .bdi files state at the start."""
        return [entry.name for tree in self.linked.trees for entry in tree.beliefs or ()]

    @cached_property
    def serving(self) -> set[str]:
        """The modules that some goal excites, by any chain of predecessor links."""
        return self.links.excited_by([Node("goal", goal.name) for goal in self.network.goals])

    @cached_property
    def bounded(self) -> set[tuple[str, int]]:
        """The measure and the direction of each effect that is a comparison."""
        effects = (each.literal for module in self.network.modules for each in module.effects)
        return {self.links.amounts.bounds[each][:2] for each in effects if each.comparison}

    @cached_property
    def typos(self) -> list[Typo]:
        """Each name that is written once, with the one that it is probably a typo for."""
        found = TypoFinder(self.linked.trees, self.network.inputs)
        return found.of_propositions() + found.of_measures(self.provided.measures)

    @cached_property
    def misspelt(self) -> set[str]:
        """The names that `similar-name` warns of, which the other rules pass over."""
        return {typo.word.text for typo, _ in self.typos}


def labels(*places: tuple[Span | None, str]) -> list[Label]:
    return [Label(span, message) for span, message in places[:MOST_LABELS] if span]
