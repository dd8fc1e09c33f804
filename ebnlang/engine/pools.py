"""Stands one source for all the modules that need a literal, so that cost need not follow links."""

from collections import defaultdict
from collections.abc import Sequence

from ebnlang.link.network import Literal, Module


class Sources:
    """Numbers the modules, then `nobody`, then the pools: each the strongest of earlier sources."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self.nobody = len(modules)
        self.pools: list[list[int]] = []
        # By literal and by the module that is left out, which is None for any that has no need.
        self._standing_for: dict[tuple[Literal, int | None], int] = {}
        affected = [{effect.literal.proposition for effect in each.effects} for each in modules]
        affected_by_any = set().union(*affected)
        needers = defaultdict(list)
        for number, module in enumerate(modules):
            for literal in module.preconditions:
                if literal.proposition in affected_by_any:
                    needers[literal].append(number)
        for literal, numbers in needers.items():
            own = [number for number in numbers if literal.proposition in affected[number]]
            self._add(literal, own, sorted(set(numbers) - set(own)))

    def needing(self, literal: Literal, receiver: int) -> int:
        """The source for all that need the literal, but for the receiver."""
        everyone = self._standing_for.get((literal, None), self.nobody)
        return self._standing_for.get((literal, receiver), everyone)

    def _add(self, literal: Literal, own: list[int], others: list[int]) -> None:
        # No module links to itself. One that affects what it needs gets the pool of those before
        # it and the pool of those after it, which keeps the whole linear.
        before = [self._pool(others)]
        for number in own:
            before.append(self._pool([before[-1], number]))
        self._standing_for[literal, None] = before.pop()
        after = self.nobody
        for number in reversed(own):
            self._standing_for[literal, number] = self._pool([before.pop(), after])
            if before:
                after = self._pool([number, after])

    def _pool(self, sources: Sequence[int]) -> int:
        members = [source for source in sources if source != self.nobody]
        if len(members) < 2:
            return members[0] if members else self.nobody
        self.pools.append(members)
        return self.nobody + len(self.pools)
