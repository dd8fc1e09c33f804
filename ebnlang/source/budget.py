"""Counts what is read against the limits, over all files, and refuses what is past one."""

from collections import Counter

from ebnlang.source.diagnostic import CompileError, Diagnostic, error
from ebnlang.source.limits import Limit
from ebnlang.source.span import Span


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


def past_limit(limit: Limit, span: Span) -> Diagnostic:
    return error("too-large", limit.refusal, span, hint="split the work among smaller networks")
