"""What every step of linking shares: the diagnostics so far, and the spelling of each name."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Diagnostic, Label, error, warning
from ebnlang.source.names import MOST_SEARCHES, fold, functor, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.fields import TEST_KINDS, Namespace
from ebnlang.syntax.grammar import written, written_literal
from ebnlang.syntax.tree import Word, occurrences


class Context:
    def __init__(self, files: Sequence[File], imports_failed: bool) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.report = self.diagnostics.append
        trees = [file.tree for file in files]
        self._anything_may_exist = imports_failed or not all(tree.complete for tree in trees)
        self._may_exist = {key for tree in trees for block in tree.broken for key in block.keys}
        self._first: dict[tuple[Namespace, str], Word] = {}
        self._searches = 0
        self._left_out: Counter[str] = Counter()
        self._excused: set[tuple[str, str]] = set()
        for file in files:
            self._learn_spellings(file, is_root=file is files[-1])

    def spelling(self, namespace: Namespace, word: Word) -> str:
        return self._first[namespace, word.key].text

    def excuse(self, keys: Iterable[str]) -> None:
        """Do not report these names as undefined, since a block that holds them is broken."""
        self._may_exist.update(keys)

    def excuse_one(self, what: str) -> None:
        """A block has left out the name of a resource, an input or the like.

        The first unknown name of that kind with no near match is taken to be it, and not reported.
        """
        self._left_out[what] += 1

    def may_exist(self, word: Word) -> bool:
        return self._anything_may_exist or word.key in self._may_exist

    def undefined(self, what: str, name: str, span: Span, known: Iterable[str], hint: str) -> None:
        if (what, fold(name)) in self._excused:
            return
        self._searches += 1
        candidates = list(known) if self._searches <= MOST_SEARCHES else []
        members = [each for each in candidates if fold(functor(each)) == fold(name)]
        meant = nearest(name, candidates) if len(members) < 2 else None
        if len(members) > 1:
            hint = f"give its arguments too, as in {quoted_listing(members, 'or')}"
        elif not meant and self._left_out[what]:
            self._left_out[what] -= 1
            self._excused.add((what, fold(name)))
            return
        mended = meant and written_literal(meant)
        hint = f"did you mean {quote(meant)}?" if meant else hint
        message = f"there is no {what} {quote(name)}"
        self.report(error(f"undefined-{what}", message, span, hint=hint, replacement=mended))

    def repeated(self, code: str, message: str, again: Span, first: Span, hint: str) -> None:
        self.report(error(code, message, again, Label(first, "first given here"), hint=hint))

    def _learn_spellings(self, file: File, is_root: bool) -> None:
        reported = None
        minds_case = file.tree.beliefs is None  # X-BDI writes one term in several ways
        for entry in file.tree.beliefs or ():
            self._first.setdefault((Namespace.PROPOSITION, entry.name.key), entry.name)
        for namespace, entry, spec, _, _ in occurrences(file.tree):
            word = entry.name
            if namespace is Namespace.PARAMETER or (spec.kind in TEST_KINDS and not is_root):
                continue
            first = self._first.setdefault((namespace, word.key), word)
            if minds_case and first.text != word.text and word is not reported:
                reported = word
                self.report(
                    warning(
                        "inconsistent-case",
                        f"{quote(word.text)} is spelt {quote(first.text)} elsewhere",
                        word.span,
                        Label(first.span, "first spelt here"),
                        hint=f"the two are one name; write {quote(first.text)}",
                        replacement=written(first.text),
                    )
                )
