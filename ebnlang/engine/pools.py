"""Modules that need the same literal share a maximum, so a cycle costs O(effects), not O(links)."""

from collections.abc import Mapping, Sequence

from ebnlang.link.graph import LinkGraph
from ebnlang.link.network import Literal


class Sources:
    """Numbers the modules, then `nobody`, then the pools: each the maximum of earlier sources."""

    def __init__(self, links: LinkGraph, modules: Mapping[str, int]) -> None:
        self.nobody = len(modules)
        self.pools: list[list[int]] = []
        # By literal, and by the receiver that is left out of the pool: None for any other.
        self._sources: dict[tuple[Literal, int | None], int] = {}
        for literal, needers in links.needers.items():
            if receivers := {
                m.name for m in (*links.makers(literal), *links.makers(literal.opposite))
            }:
                own = [modules[each.name] for each in needers if each.name in receivers]
                others = [modules[each.name] for each in needers if each.name not in receivers]
                self._add(literal, own, others)

    def needing(self, literal: Literal, receiver: int) -> int:
        """The source for all that need the literal, but for the receiver."""
        everyone = self._sources.get((literal, None), self.nobody)
        return self._sources.get((literal, receiver), everyone)

    def _add(self, literal: Literal, own: list[int], others: list[int]) -> None:
        # No module links to itself. One that affects what it needs gets the pool of those before
        # it and the pool of those after it, which keeps the whole linear.
        before = [self._pool(others)]
        for number in own:
            before.append(self._pool([before[-1], number]))
        self._sources[literal, None] = before.pop()
        after = self.nobody
        for number in reversed(own):
            self._sources[literal, number] = self._pool([before.pop(), after])
            if before:
                after = self._pool([number, after])

    def _pool(self, sources: Sequence[int]) -> int:
        members = [source for source in sources if source != self.nobody]
        if len(members) < 2:
            return members[0] if members else self.nobody
        self.pools.append(members)
        return self.nobody + len(self.pools)
