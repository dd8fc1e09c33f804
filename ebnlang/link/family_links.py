"""A network's links, with those that join the same two families as one.

Links can number modules squared, so they are counted a literal at a time, and never made.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ebnlang.link.families import Families, Group
from ebnlang.link.graph import CONFLICT, PREDECESSOR, RESOURCE, Link, links_of
from ebnlang.link.network import Goal, Literal, Module, Network, Resource
from ebnlang.link.summaries import of_literals, of_numbers, subject
from ebnlang.source.names import functor

AnyGroup = Group[Goal] | Group[Module] | Group[Resource]


class FamilyLink(NamedTuple):
    kind: str
    source: AnyGroup
    target: AnyGroup
    through: str  # what its sources need; empty for resource links
    weights: tuple[float, float]  # the lowest and the highest
    size: int  # in links

    @property
    def weight_text(self) -> str:
        return of_numbers(self.weights)

    @property
    def link(self) -> Link:
        """A plain link between the two groups, for laying out a picture."""
        return Link(self.kind, self.source.node, self.target.node, None, self.weights[1])


class _Makers(NamedTuple):
    """The members of one group that have one effect."""

    group: Group[Module]
    expectations: dict[str, float]
    weights: tuple[float, float]


@dataclass
class _Gathered:
    kind: str
    target: AnyGroup
    needs: list[Literal] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    size: int = 0


class FamilyLinks:
    """Where there is no family, iterating gives the links one by one, in their own order."""

    def __init__(self, network: Network) -> None:
        self.families = families = Families(network)
        self._links = links_of(network)
        self._modules = {each.name: group for group in families.modules for each in group.members}
        self._resources = {
            each.name: group for group in families.resources for each in group.members
        }
        self._makers: dict[Literal, list[_Makers]] = {}

    def __iter__(self) -> Iterator[FamilyLink]:
        for goals in self.families.goals:
            needs = {goal.name: (goal.condition,) for goal in goals.members}
            yield from _family_links(goals, self._through_needs(goals, needs))
        for modules in self.families.modules:
            preconditions = {module.name: module.preconditions for module in modules.members}
            yield from _family_links(modules, self._through_needs(modules, preconditions))
            yield from _family_links(modules, self._to_resources(modules))

    def _through_needs(
        self, source: AnyGroup, needs: Mapping[str, Sequence[Literal]]
    ) -> Iterable[_Gathered]:
        """`needs` has those of each member. They have one shape, so they line up in columns."""
        found: dict[Hashable, _Gathered] = {}
        for place, column in enumerate(zip(*needs.values(), strict=True)):
            needers: dict[Literal, list[str]] = {}
            for name, need in zip(needs, column, strict=True):
                needers.setdefault(need, []).append(name)
            form = _form(needers)
            for need, names in needers.items():
                for kind, effect in (PREDECESSOR, need), (CONFLICT, need.opposite):
                    for makers in self._makers_of(effect):
                        target = makers.group
                        size, weights = _joining(names, makers, target is source)
                        if size:
                            # `Near(1) Near(2)` makes one link too, if it leads to a family.
                            key = kind, id(target), form if target.tally else place
                            gathered = found.setdefault(key, _Gathered(kind, target))
                            gathered.needs.append(need)
                            gathered.weights += weights
                            gathered.size += size
        return found.values()

    def _to_resources(self, source: Group[Module]) -> Iterable[_Gathered]:
        found: dict[int, _Gathered] = {}
        for use in (use for module in source.members for use in module.uses):
            target = self._resources[use.resource]
            gathered = found.setdefault(id(target), _Gathered(RESOURCE, target))
            gathered.weights.append(use.amount)
            gathered.size += 1
        return found.values()

    def _makers_of(self, effect: Literal) -> list[_Makers]:
        if effect not in self._makers:
            by_group: dict[int, tuple[Group[Module], dict[str, float]]] = {}
            for module in self._links.makers(effect):
                group = self._modules[module.name]
                _, expectations = by_group.setdefault(id(group), (group, {}))
                expectations[module.name] = self._links.expectation(module, effect)
            self._makers[effect] = [
                _Makers(group, each, (min(each.values()), max(each.values())))
                for group, each in by_group.values()
            ]
        return self._makers[effect]


def _joining(needers: list[str], makers: _Makers, is_own: bool) -> tuple[int, Sequence[float]]:
    """How many links join them, and the extremes of their weights. No module links to itself."""
    expectations = makers.expectations
    size = len(needers) * len(expectations)
    if not is_own:
        return size, makers.weights
    size -= sum(name in expectations for name in needers)
    return size, [weight for name, weight in expectations.items() if [name] != needers]


def _form(needs: Collection[Literal]) -> Hashable:
    """What is left of a column without its arguments and numbers."""
    first = next(iter(needs))
    functors = frozenset(functor(subject(need)[0]) for need in needs)
    return first.negated, first.comparison and first.comparison.operator, functors


def _family_links(source: AnyGroup, found: Iterable[_Gathered]) -> Iterator[FamilyLink]:
    for each in found:
        through = of_literals(each.needs) if each.needs else ""
        weights = min(each.weights), max(each.weights)
        yield FamilyLink(each.kind, source, each.target, through, weights, each.size)
