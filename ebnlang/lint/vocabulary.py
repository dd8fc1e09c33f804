"""The names that a game or a user's code provides, for the lints that look for misspelt ones."""

from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.source.names import fold

# Another game may have an `Explore` and a `Dodge` of its own, but not this share of ours.
_SHARE_OF_ACTIONS = 0.75


class Vocabulary(NamedTuple):
    actions: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    propositions: tuple[str, ...] = ()  # those that a bundled library has a sensor for

    def joined(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


NO_NAMES = Vocabulary()


def uses_vocabulary(linked: Linked, standard: Vocabulary) -> bool:
    """Whether a network is for the game that the bundled files and `standard` belong to."""
    # The imports that a .bdi file implies have no text, and do not count.
    if any(each.bundled and each.span.text for tree in linked.trees for each in tree.imports):
        return True
    if (network := linked.partial) is None:
        return False
    # A .bdi agent counts if it uses one of the sensors that those imports bring.
    sensed = {sensor.name for sensor in network.sensors} if network.beliefs is not None else set()
    actions = {fold(module.action) for module in network.modules}
    known = actions.intersection(map(fold, standard.actions))
    has_most = bool(known) and len(known) >= _SHARE_OF_ACTIONS * len(actions)
    return has_most or not sensed.isdisjoint(standard.propositions)
