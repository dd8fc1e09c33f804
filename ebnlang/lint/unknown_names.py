"""Warns of the actions or inputs that nothing is known to provide."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ebnlang.lint.analysis import Analysis
from ebnlang.lint.typos import TypoIndex
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote


def unknown_names(
    analysis: Analysis,
    kind: str,
    named: Iterable[tuple[str, Span | None]],
    names_in: Callable[[Vocabulary], Sequence[str]],
    how_to_provide: str,
) -> Iterator[Diagnostic]:
    """Unless we have seen the user's code, only the near misses. The hint has {} for the name."""
    known, candidates = set(map(fold, names_in(analysis.provided))), names_in(analysis.suggested)
    unknown = [(name, span) for name, span in named if fold(name) not in known]
    typos = TypoIndex(candidates if unknown else ())
    for count, (name, span) in enumerate(unknown):
        meant = next(iter(typos.of(name)), None)
        if analysis.has_own_code:
            meant = meant or (nearest(name, candidates) if count < MOST_SEARCHES else None)
            message = f"nothing provides the {kind} {quote(name)}"
            hint = how_to_provide.format(name)
        elif meant:
            message = f"{quote(name)} is not a standard {kind}"
            hint = "if it is your own, name its file with `--with`"
        else:
            continue
        hint = f"did you mean `{meant}`? Or, {hint}" if meant else hint
        yield warning(f"unknown-{kind}", message, analysis.at(span), hint=hint, replacement=meant)
