"""The names of actions or inputs that nothing is known to provide."""

from collections.abc import Iterable, Iterator, Sequence

from ebnlang.lint.lookalikes import Lookalikes
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span


def strangers(
    named: Iterable[tuple[str, Span | None]], known: Sequence[str], complete: bool
) -> Iterator[tuple[str, Span | None, str | None]]:
    """Each with the name that was probably meant. Unless `known` is complete, only near misses."""
    keys = set(map(fold, known))
    unknown = [(name, span) for name, span in named if fold(name) not in keys]
    lookalikes = Lookalikes(known if unknown else ())
    for count, (name, span) in enumerate(unknown):
        meant = next(iter(lookalikes.of(name)), None)
        if meant or complete:
            yield name, span, meant or (nearest(name, known) if count < MOST_SEARCHES else None)
