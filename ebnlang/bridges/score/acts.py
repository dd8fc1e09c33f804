"""Reads the acts that `ux` writes, one to a line: the paper's COREO.A."""

import re
from collections.abc import Iterator, Mapping

from ebnlang.bridges.score.translating import Warn, flags_in
from ebnlang.source.names import MOST_SEARCHES, did_you_mean, functor, term_key
from ebnlang.source.wording import quote, quoted_listing

_COMMENT = re.compile(r"%|//|^\s*#")
_PADDING = " \t\0\x1a\ufeff\N{NO-BREAK SPACE}"


class ActReader:
    def __init__(self, flags: Mapping[str, str]) -> None:
        """`flags` gives, for each spelling of an act, the flag that reports it."""
        self._flags = flags
        self._by_key = {term_key(act): flag for act, flag in flags.items()}
        self._searches = 0

    def flags_for(self, line: str, warn: Warn) -> Iterator[str]:
        """The flag that reports the line's act, if it has one."""
        act = _COMMENT.split(line, maxsplit=1)[0].strip(_PADDING).rstrip(_PADDING + ".;")
        key = term_key(act)
        if key in self._by_key:
            yield self._by_key[key]
            return
        # Only a bare functor may stand for a term: Go(Shop) is not Go(Home).
        alike = {flag: each for each, flag in self._flags.items() if term_key(functor(each)) == key}
        if len(alike) == 1:
            yield from alike
        elif alike:
            warn(f"the act {quote(act)} could be {quoted_listing(list(alike.values()), 'or')}")
        elif any(flags_in(line, "FOUND")):
            warn("this is a flag, not an act; translate the log with `ebn score ux` first")
        elif act:
            self._searches += 1
            meant = did_you_mean(act, self._flags) if self._searches <= MOST_SEARCHES else ""
            warn(f"no flag of the table gives the act {quote(act)}{meant}")
