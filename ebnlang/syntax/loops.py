"""`For ... endFor`: which blocks each one holds, and what it would cost against the limits.

A For works on tokens, before they are parsed, so a variable may stand for a name or a number alike.
`variables.py` replaces them.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ebnlang.source import limits
from ebnlang.source.diagnostic import CompileError, Diagnostic, Label, error
from ebnlang.source.limits import Budget, Limit, past_limit
from ebnlang.source.span import Span
from ebnlang.source.wording import counted, quote
from ebnlang.syntax.errors import NO_LIST_BRACKETS, bad_header
from ebnlang.syntax.grammar import CLOSERS, Token, feed
from ebnlang.syntax.lexer import Scan, cells_of
from ebnlang.syntax.recovery import ends_a_loop, starts_a_loop
from ebnlang.syntax.variables import Binding, Bindings, replaced, uses_in


class NumberRange(NamedTuple):
    """`1 to 8`."""

    first: Token
    last: Token


@dataclass
class Loop:
    header: list[Token]
    variables: list[Token] = field(default_factory=list)
    values: list[list[Token] | NumberRange] = field(default_factory=list)
    body: list["list[Token] | Loop"] = field(default_factory=list)
    closer: Token | None = None
    fault: Diagnostic | None = None  # if so, it is not expanded

    @property
    def head(self) -> Span:
        return self.header[0].span._replace(end=self.header[-1].end)

    @property
    def blocks(self) -> list[list[Token]]:
        """Its own blocks, without those of an inner For."""
        return [item for item in self.body if isinstance(item, list)]

    @property
    def loops(self) -> list["Loop"]:
        return [item for item in self.body if isinstance(item, Loop)]


Item = list[Token] | Loop


def nest_loops(scanned: Scan, budget: Budget) -> list[Item]:
    """The file's blocks, with each For holding its own. Raises CompileError if past a limit."""
    top: list[Item] = []
    opened: list[Loop] = []
    for tokens in scanned.blocks:
        if opened and ends_a_loop(tokens[0]):
            tokens[0] = opened.pop().closer = tokens[0]._replace(type="ENDFOR", value="endFor")
        elif starts_a_loop(tokens, 0, is_sure=bool(top)):
            if len(opened) == limits.FOR_DEPTH.most:
                raise CompileError([past_limit(limits.FOR_DEPTH, tokens[0].span)])
            loop = Loop(tokens)
            loop.fault = _read_header(loop, opened)
            (opened[-1].body if opened else top).append(loop)
            opened.append(loop)
        elif opened:
            opened[-1].body.append(tokens)
            # A block that lacks its own closing word has taken `endFor` for a name.
            if tokens[-1].type not in CLOSERS and tokens[0].type != "REMOVE":
                del opened[max(0, len(opened) - sum(map(ends_a_loop, tokens))) :]
        else:
            top.append(tokens)
    for loop in opened:
        message, hint = "this For has no `endFor`", "add `endFor` after its last block"
        loop.fault = loop.fault or error("unclosed-block", message, loop.header[0].span, hint=hint)
    costs = _Costs(scanned, budget)
    for item in top:
        if isinstance(item, Loop):
            costs.spend(item, {})
    return top


def _read_header(loop: Loop, outer: list[Loop]) -> Diagnostic | None:
    tokens = loop.header
    for index, token in enumerate(tokens[3:], 3):
        if token.span.text.lower() == "to":
            tokens[index] = token._replace(type="TO", value="to")
    parser, taken = feed(tokens)
    if taken < len(tokens) or "$END" not in parser.accepts():
        return bad_header(tokens, taken)
    loop.variables = _row(tokens[1])
    seen = {each.key: each for other in outer for each in other.variables}
    for variable in loop.variables:
        if variable.type != "WORD" or "(" in variable.name:
            message = f"{quote(variable.span.text)} cannot be a variable"
            return error("syntax", message, variable.span, hint="a variable is a plain name")
        if (first := seen.setdefault(variable.key, variable)) is not variable:
            message = f"{quote(variable.name)} is a variable here already"
            label = Label(first.span, "first given here")
            return error("repeated-name", message, variable.span, label, hint="rename one of them")
    for before, token, after in zip(tokens[2:], tokens[3:], [*tokens[4:], None], strict=False):
        if token.type == "TO" and after:
            loop.values[-1] = NumberRange(before, after)
        elif before.type != "TO":
            after_a_range = loop.values and isinstance(loop.values[-1], NumberRange)
            is_like_a_keyword = token.span.text.isalpha() and token.span.text.islower()
            if after_a_range and is_like_a_keyword and token.key not in seen:
                message = f"{quote(token.span.text)} follows a range, and would be one more value"
                hint = "a range has no step, and its blocks follow at once; a value goes before it"
                return error("bad-range", message, token.span, hint=hint)
            loop.values.append(row := _row(token))
            if len(row) != len(loop.variables):
                return _wrong_length(loop, token, len(row))
    return None


def _row(token: Token) -> list[Token]:
    return cells_of(token) if token.type == "ROW" else [token]


def _wrong_length(loop: Loop, row: Token, length: int) -> Diagnostic:
    wanted = counted(len(loop.variables), "variable")
    message = f"this row has {counted(length, 'value')}, and the For has {wanted}"
    hint = "give one value for each, as in `For (item, planks) in (Sword, 1) (Table, 2)`"
    hint = NO_LIST_BRACKETS if len(loop.variables) == 1 else hint
    return error("row-length", message, row.span, Label(loop.header[1].span, wanted), hint=hint)


def rounds(loop: Loop, outer: Bindings) -> Iterator[Bindings]:
    """What the variables stand for in each round. The loop must have no fault."""
    for value in loop.values:
        for row in _rows(value, outer):
            pairs = zip(loop.variables, row, strict=True)
            yield outer | {each.key: Binding(each.name, *cell) for each, cell in pairs}


def _rows(
    value: list[Token] | NumberRange, outer: Bindings
) -> Iterator[list[tuple[str, Any, str]]]:
    if isinstance(value, NumberRange):
        yield from ([("NUMBER", float(each), str(each))] for each in _numbers(value, outer))
    else:
        tokens = [replaced(token, outer) for token in value]
        yield [(token.type, token.value, token.name) for token in tokens]


def _numbers(given: NumberRange, bindings: Bindings) -> range:
    """Raises CompileError unless it counts up through whole numbers."""
    ends = [replaced(token, bindings) for token in given]
    for end in ends:
        if end.type != "NUMBER" or not end.value.is_integer():
            message = f"`to` counts in whole numbers, and this is {quote(end.name)}"
            hint = "list the values one by one, or write as in `For slot in 1 to 8`"
            raise CompileError([error("bad-range", message, end.span, hint=hint)])
    first, last = (int(end.value) for end in ends)
    if first > last:
        span = given.first.span._replace(end=given.last.end)
        message = f"`to` counts upward, so {first} to {last} has no values"
        hint = "the first number must be no higher than the last, in every round"
        raise CompileError([error("bad-range", message, span, hint=hint)])
    return range(first, last + 1)


class _Costs:
    """Charges each For for what it expands to, less its own text, which is charged already."""

    def __init__(self, scanned: Scan, budget: Budget) -> None:
        self._scanned, self._budget = scanned, budget
        self._of_a_round: dict[int, tuple[Counter[Limit], Counter[str]]] = {}

    def spend(self, loop: Loop, outer: Bindings) -> None:
        if loop.fault:
            return
        try:
            ranges = [
                _numbers(each, outer) for each in loop.values if isinstance(each, NumberRange)
            ]
        except CompileError as refusal:
            loop.fault = refusal.diagnostics[0]
            return
        count = len(loop.values) + sum(each.stop - each.start - 1 for each in ranges)
        is_first, head, inner = id(loop) not in self._of_a_round, loop.head, loop.loops
        if is_first:
            self._of_a_round[id(loop)] = self._measure(loop, outer)
        amounts, uses = self._of_a_round[id(loop)]
        for limit, amount in amounts.items():
            self._budget.spend(limit, amount * (count - is_first), head)
        self._budget.spend(limits.FOR_ROUNDS, count, head)
        for bindings in rounds(loop, outer):
            growth = sum(times * len(bindings[key].text) for key, times in uses.items())
            self._budget.spend(limits.SOURCE_BYTES, growth, head)
            for each in inner:
                self.spend(each, bindings)

    def _measure(self, loop: Loop, outer: Bindings) -> tuple[Counter[Limit], Counter[str]]:
        """What one round costs, and how often it uses each variable."""
        amounts: Counter[Limit] = Counter()
        for tokens in loop.blocks:
            start, end = tokens[0].start, tokens[-1].end
            for limit, places in self._scanned.counted.items():
                amounts[limit] += bisect_left(places, end) - bisect_left(places, start)
        tokens = [token for block in loop.blocks for token in block]
        tokens += [cell for each in loop.loops for row in each.values for cell in row]
        amounts[limits.WORDS] = len(tokens)
        amounts[limits.SOURCE_BYTES] = sum(token.end - token.start for token in tokens)
        known = {key: each.spelling for key, each in outer.items()}
        known |= {each.key: each.name for each in loop.variables}
        return +amounts, Counter(use.key for token in tokens for use in uses_in(token, known))
