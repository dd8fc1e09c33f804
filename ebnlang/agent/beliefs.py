"""The beliefs that no sensor gives. The engine remembers no input, so they are kept here."""

import math
from collections.abc import Collection, Iterable, Mapping

from ebnlang.link.network import Literal, Network
from ebnlang.source.names import fold, terms_like


class Beliefs:
    """Each holds until it is contradicted, or until the time that it was given for is up."""

    def __init__(self, network: Network) -> None:
        self._lasting: dict[str, float] = {}
        self._temporary: dict[str, tuple[float, float]] = {}  # a truth, and when it lapses
        self.adopt(network)

    def adopt(self, network: Network, sensed: Collection[str] = ()) -> None:
        """Change networks, keeping the effects of finished acts. `sensed` names are left out."""
        self._effects = {m.name: [e.literal for e in m.effects] for m in network.modules}
        initial, left_out = set(network.beliefs or ()), {*network.measures, *sensed}
        self._initial = {
            name: float(name in initial) for name in network.givable if name not in left_out
        }

    def note_done(self, modules: Iterable[str]) -> None:
        for literal in (literal for module in modules for literal in self._effects[module]):
            self._lasting[literal.proposition] = float(not literal.negated)

    def hold(self, literals: Iterable[Literal], until: float) -> None:
        """Believe these until that time, when each returns to its earlier truth."""
        for literal in literals:
            self._temporary[literal.proposition] = float(not literal.negated), until

    def truths(self, time: float = math.inf) -> dict[str, float]:
        temporary = {
            name: truth for name, (truth, until) in self._temporary.items() if time < until
        }
        changed = self._lasting | temporary
        return {name: changed.get(name, truth) for name, truth in self._initial.items()}


def with_initial_beliefs(network: Network, given: Mapping[str, float]) -> dict[str, float]:
    """The initial beliefs, overridden by `given`, in which a functor may stand for its term."""
    if network.beliefs is None:
        return dict(given)
    inputs: dict[str, float] = {}
    for name, value in given.items():
        meant = terms_like(name, network.givable)
        is_match = len(meant) == 1 and (
            "(" not in name or fold("".join(name.split())) == fold(meant[0])
        )
        inputs[meant[0] if is_match and meant[0] not in inputs else name] = value
    return dict.fromkeys(network.beliefs, 1.0) | inputs
