"""The names that completion can offer, each as it is to be written."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.mentions import ARGUMENT
from ebnlang.source.names import fold
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import Kind, Namespace
from ebnlang.syntax.grammar import written, written_literal
from ebnlang.syntax.terms import ATOM
from ebnlang.syntax.tree import Occurrence, Tree, occurrences


class Offer(NamedTuple):
    text: str
    kind: str  # what it is, in a word: "module", "measure", "keyword", "file"


class Names:
    """The names in some files, except the one that is being typed.

    A term that a For makes is offered as it is written, where all its variables are in force.
    """

    def __init__(
        self, trees: Sequence[Tree], standard: Vocabulary, typed: Span, variables: Collection[str]
    ) -> None:
        self._standard = standard
        # Where each file uses a variable, and whether one so spelt is in force at the cursor.
        self._uses: dict[Source, tuple[Sequence[int], Sequence[bool]]] = {}
        for tree in trees if variables else ():
            uses = sorted(
                (use.start, each.word.text in variables)
                for loop in tree.loops
                for each in loop.variables
                for use in each.uses
            )
            self._uses[tree.source] = [start for start, _ in uses], [fits for _, fits in uses]
        self._seen = [
            found
            for tree in trees
            for found in occurrences(tree)
            if not found.word.span.touches(typed.start) or tree.source.path != typed.source.path
        ]

    def of(self, namespace: Namespace) -> list[Offer]:
        seen = [each for each in self._seen if each.namespace is namespace]
        if namespace is Namespace.ACTION:
            return self._named(namespace, seen, self._standard.actions)
        if namespace is Namespace.PROPOSITION:
            measures = self._measure_keys
            return self._named(namespace, [each for each in seen if each.word.key not in measures])
        return self._named(namespace, [each for each in seen if each.defines])

    def measures(self) -> list[Offer]:
        seen = [each for each in self._seen if each.is_measure]
        return self._named("measure", seen, self._standard.measures)

    def is_measure(self, span: Span) -> bool:
        known = self._measure_keys | {_key(each.text) for each in self.measures()}
        return _key(span.text) in known

    def arguments(self) -> list[Offer]:
        terms = dict.fromkeys(each.word.text for each in self._seen)
        names = (atom for term in terms for atom in ATOM.findall(term)[1:] if atom.isidentifier())
        return [Offer(name, ARGUMENT) for name in {fold(each): each for each in names}.values()]

    def defined(self, kind: Kind, negated: bool) -> list[Offer]:
        """The parts of one kind. After `Not`, only the goals that have one."""
        offers = []
        for each in self._seen:
            entry = each.entry
            if each.defines and each.spec.kind is kind and (entry.negated or not negated):
                span = entry.literal_span._replace(start=entry.name.span.start)
                plain = entry._replace(negated=False).literal_text
                text = self._template(span) or written_literal(plain)
                prefix = "Not " if entry.negated and not negated else ""
                offers.append(Offer(prefix + text, kind.lower()))
        return offers

    @cached_property
    def _measure_keys(self) -> set[str]:
        return {each.word.key for each in self._seen if each.is_measure}

    def _named(self, kind: str, seen: list[Occurrence], more: Iterable[str] = ()) -> list[Offer]:
        templates = {each.word.key: t for each in seen if (t := self._template(each.word.span))}
        spellings = {fold(name): name for name in more}
        for each in seen:
            spellings.setdefault(each.word.key, each.word.text)
        texts = (templates.get(key) or written(name) for key, name in spellings.items())
        return [Offer(text, kind) for text in dict.fromkeys(texts)]

    def _template(self, span: Span) -> str | None:
        """A variable that stands alone is offered anyway, so it does not hide its values."""
        if not self._uses or span.text.isidentifier():
            return None
        starts, in_force = self._uses.get(span.source, ((), ()))
        used = in_force[bisect_left(starts, span.start) : bisect_left(starts, span.end)]
        return span.one_line if used and all(used) else None


def _key(text: str) -> str:
    return fold("".join(text.split()).strip('"'))
