"""Warns of the actions or inputs that nothing is known to provide."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ebnlang.lint.analysis import Analysis
from ebnlang.lint.typo_index import TypoIndex
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import MOST_SEARCHES, fold, functor, nearest, other_functors, term_key
from ebnlang.source.span import Span
from ebnlang.source.wording import quote


def unknown_names(
    analysis: Analysis,
    kind: str,
    named: Iterable[tuple[str, Span | None]],
    names_in: Callable[[Vocabulary], Sequence[str]],
    how_to_provide: str,
) -> Iterator[Diagnostic]:
    """Without the user's code, only near misses are reported. The hint has {} for the name.

    One function serves every term of a functor, so a functor is reported once.
    """
    known = set(map(term_key, names_in(analysis.provided)))
    candidates = names_in(analysis.suggested)
    unknown: dict[str, tuple[str, Span | None]] = {}
    for term, span in named:
        if known.isdisjoint([fold(term), key := fold(functor(term))]):
            unknown.setdefault(key, (term, span))
    typos = TypoIndex(dict.fromkeys(map(functor, candidates)) if unknown else ())
    for count, (term, span) in enumerate(unknown.values()):
        name = functor(term)
        meant = next(iter(typos.of(name)), None)
        if analysis.has_own_code:
            if not meant and count < MOST_SEARCHES:
                meant = nearest(name, other_functors(name, candidates))
            message = f"nothing provides the {kind} {quote(name)}"
            hint = how_to_provide.format(name)
        elif meant:
            message = f"{quote(name)} is not a standard {kind}"
            hint = "if it is your own, name its file with `--with`"
        else:
            continue
        hint = f"did you mean `{meant}`? Or, {hint}" if meant else hint
        place = span if term == name else _functor_in(span, name)
        at, fix = analysis.at(place or span), meant if term == name or place else None
        yield warning(f"unknown-{kind}", message, at, hint=hint, replacement=fix)


def _functor_in(span: Span | None, name: str) -> Span | None:
    """Where a term's functor is written, so that a replacement leaves its arguments."""
    if span is None:
        return None
    written = functor(span.text).rstrip()
    if fold(bare := written.removeprefix('"')) != fold(name):
        return None
    end = span.start + len(written)
    return span._replace(start=end - len(bare), end=end)
