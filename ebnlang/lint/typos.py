"""Finds the names that are written once, and are probably typos for others in the network."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from ebnlang.lint.typo_index import TypoIndex
from ebnlang.source.names import fold
from ebnlang.syntax.fields import STRENGTH, TEST_KINDS, Namespace
from ebnlang.syntax.terms import ATOM
from ebnlang.syntax.tree import Occurrence, Tree, occurrences

Typo = tuple[Occurrence, Occurrence]  # and what was meant


class TypoFinder:
    """Propositions are compared with propositions, and measures with measures."""

    def __init__(self, trees: Sequence[Tree], inputs: Collection[str]) -> None:
        self._trees = {tree.source: tree for tree in trees}
        self._inputs = set(inputs)
        self._mentions = [found for tree in trees for found in _mentions(tree)]
        self._counts = Counter(found.word.key for found in self._mentions)
        # The For blocks that have each name or number among their values.
        self._loops: dict[str, set[int]] = defaultdict(set)
        for number, loop in enumerate(loop for tree in trees for loop in tree.loops):
            for value in (value for each in loop.variables for value in each.values):
                for atom in _atoms(value):
                    self._loops[atom].add(number)

    def of_propositions(self) -> list[Typo]:
        mentions = [found for found in self._mentions if not found.is_measure]
        # Of two that are both written once, a goal or a sensor is right, and else the earlier.
        return list(self._among(mentions, lambda found: not found.defines))

    def of_measures(self, provided: Collection[str]) -> list[Typo]:
        """Only pairs with a name that is compared, changed or a strength. See `unknown-input`."""
        mentions = [found for found in self._mentions if found.is_measure]
        counted = {each.word.key for each in mentions if each.entry.relation}
        counted |= {each.word.key for each in mentions if each.spec is STRENGTH}
        if not counted:
            return []
        known = set(map(fold, provided))
        # Of two that are both written once, the shorter has probably lost a letter.
        found = self._among(
            mentions, lambda each: (each.word.key not in known, -len(each.word.text)), short=True
        )
        return [
            (typo, meant)
            for typo, meant in found
            if typo.word.key not in known and counted & {typo.word.key, meant.word.key}
        ]

    def _among(
        self, mentions: list[Occurrence], doubt: Callable[[Occurrence], Any], short: bool = False
    ) -> Iterator[Typo]:
        counts = self._counts
        mentions.sort(
            key=lambda each: (-counts[each.word.key], not self._varies(each), doubt(each))
        )
        first: dict[str, Occurrence] = {}
        for found in mentions:
            first.setdefault(found.word.text, found)
        ranks = {name: rank for rank, name in enumerate(first)}
        suspects = [n for n in first if counts[first[n].word.key] == 1 and n in self._inputs]
        index = TypoIndex(first if suspects else (), short)
        for name in suspects:
            near = (each for each in index.of(name) if not self._are_kin(first[name], first[each]))
            meant = min([name, *near], key=ranks.__getitem__)
            if meant != name:
                yield first[name], first[meant]

    def _varies(self, found: Occurrence) -> bool:
        span = found.word.span
        return bool(self._loops) and self._trees[span.source].holds_a_variable(span)

    def _are_kin(self, one: Occurrence, other: Occurrence) -> bool:
        """Whether they differ only in the values of one For, as `Has(Coal)` and `Has(Coat)` may."""
        if not self._loops:
            return False
        if one.word.span == other.word.span:
            return True
        differing = _atoms(one.word.text) ^ _atoms(other.word.text)
        loops = [self._loops.get(atom, set()) for atom in differing]
        return bool(loops and set.intersection(*loops))


def _mentions(tree: Tree) -> list[Occurrence]:
    """A name in a For is written once, however many rounds repeat it."""
    mentions = [
        found
        for found in occurrences(tree)
        if found.namespace is Namespace.PROPOSITION and found.spec.kind not in TEST_KINDS
    ]
    return list({found.word: found for found in mentions}.values()) if tree.loops else mentions


def _atoms(name: str) -> set[str]:
    return set(ATOM.findall(fold(name)))
