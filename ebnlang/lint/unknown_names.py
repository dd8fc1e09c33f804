"""Warns of the actions or inputs that nothing is known to provide."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ebnlang.lint.analysis import Subject
from ebnlang.lint.typos import TypoIndex
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote


class Stranger(NamedTuple):
    name: str
    span: Span | None
    meant: str | None  # the known name that it is probably a slip for

    def report(self, subject: Subject, kind: str, how_to_provide: str) -> Diagnostic:
        if subject.provided.complete:
            message, hint = f"nothing provides the {kind} {quote(self.name)}", how_to_provide
        else:
            message = f"{quote(self.name)} is not a standard {kind}"
            hint = "if it is your own, name its file with `--with`"
        hint = f"did you mean `{self.meant}`? Or, {hint}" if self.meant else hint
        span = subject.at(self.span)
        return warning(f"unknown-{kind}", message, span, hint=hint, replacement=self.meant)


def strangers(
    named: Iterable[tuple[str, Span | None]], known: Sequence[str], complete: bool
) -> Iterator[Stranger]:
    """Unless `known` is complete, only the near misses."""
    keys = set(map(fold, known))
    unknown = [(name, span) for name, span in named if fold(name) not in keys]
    lookalikes = TypoIndex(known if unknown else ())
    for count, (name, span) in enumerate(unknown):
        meant = next(iter(lookalikes.of(name)), None)
        if complete and not meant and count < MOST_SEARCHES:
            meant = nearest(name, known)
        if meant or complete:
            yield Stranger(name, span, meant)
