"""Counts what is read against the limits, over all files, and refuses what is past one."""

import re
from collections import Counter, deque
from itertools import filterfalse, islice
from operator import attrgetter

from ebnlang.source.diagnostic import CompileError, Diagnostic, error
from ebnlang.source.limits import Limit
from ebnlang.source.span import Source, Span


class Budget:
    """How much of each limit the files read so far have used."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def left(self, limit: Limit) -> int:
        return limit.most - self._spent[limit]

    def spend(self, limit: Limit, amount: int, span: Span) -> None:
        self._spent[limit] += amount
        if self.left(limit) < 0:
            raise CompileError([past_limit(limit, span)])

    def spend_on_matches(self, limit: Limit, pattern: re.Pattern[str], source: Source) -> None:
        """One for each match that captures no group, as a comment does. This outruns any parser."""
        counted = filterfalse(attrgetter("lastindex"), pattern.finditer(source.text))
        for amount, last in deque(enumerate(islice(counted, self.left(limit) + 1), 1), maxlen=1):
            self.spend(limit, amount, Span(source, *last.span()))


def past_limit(limit: Limit, span: Span) -> Diagnostic:
    return error("too-large", limit.refusal, span, hint="split the work among smaller networks")
