"""Gathers what one block of a For made, so that a table or a picture can show it as one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ebnlang.link.graph import Node
from ebnlang.link.network import Goal, Literal, Module, Network, Resource
from ebnlang.link.summaries import as_written, subject
from ebnlang.source.names import fold, functor
from ebnlang.source.span import Span

_Part = TypeVar("_Part", Goal, Module, Resource)

# No name has these, but an .ebnc's family may, and Graphviz would read them as escapes.
_PLAIN = str.maketrans("\\&", "??")


@dataclass(frozen=True)
class Group(Generic[_Part]):
    """The members of a family that have one shape, or else a lone part."""

    kind: str
    name: str
    members: list[_Part]

    @property
    def tally(self) -> str:
        return f" x{len(self.members):,}" if len(self.members) > 1 else ""

    @property
    def node(self) -> Node:
        """The tally keeps a family's node distinct from that of a part with the same name."""
        return Node(self.kind, self.name + self.tally)


class Families:
    """Each list is in the declaration order of the first members."""

    def __init__(self, network: Network) -> None:
        self.goals = _groups("goal", network.goals, _goal_shape)
        self.modules = _groups("module", network.modules, _module_shape)
        self.resources = _groups("resource", network.resources, lambda _: None)
        parts = len(network.goals) + len(network.modules) + len(network.resources)
        self.merges = len(self.goals) + len(self.modules) + len(self.resources) < parts


def _groups(
    kind: str, parts: Iterable[_Part], shape: Callable[[_Part], Hashable]
) -> list[Group[_Part]]:
    alike: dict[Hashable, list[_Part]] = {}
    for part in parts:
        alike.setdefault((part.family, shape(part)) if part.family else part.name, []).append(part)
    groups = []
    taken: Counter[str] = Counter()
    for members in alike.values():
        name = members[0].name
        if len(members) > 1:
            name = str(members[0].family).translate(_PLAIN)
            taken[name] += 1
            # Edits can part a family into several groups.
            name += f" [{taken[name]}]" if taken[name] > 1 else ""
        groups.append(Group(kind, name, members))
    return groups


def _module_shape(module: Module) -> Hashable:
    """What is the same in every round of a For. Only an edit gives a member another shape."""
    return (
        tuple(map(_literal_shape, module.preconditions)),
        tuple(_literal_shape(effect.literal) for effect in module.effects),
        tuple(_name_shape(change.measure, change.span) for change in module.changes),
        tuple(_name_shape(use.resource, use.span) for use in module.uses),
        _name_shape(module.action, module.action_span),
    )


def _goal_shape(goal: Goal) -> Hashable:
    context = tuple(tuple(map(_literal_shape, both)) for both in goal.context)
    return _literal_shape(goal.condition), context


def _literal_shape(literal: Literal) -> Hashable:
    comparison = literal.comparison
    return literal.negated, comparison and comparison.operator, _name_shape(*subject(literal))


def _name_shape(name: str, span: Span | None) -> str:
    """With no source, any plain name may be the value of a variable."""
    if span:
        return fold(functor(as_written(span)))
    return fold(functor(name)) if "(" in name else ""
