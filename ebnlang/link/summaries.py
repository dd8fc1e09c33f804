"""One text for what the members of a family hold in one place: `Near(slot)`, or `0.2..0.9`."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, takewhile

from ebnlang.link.network import Change, Literal
from ebnlang.source.names import functor
from ebnlang.source.span import Span
from ebnlang.syntax.terms import argument_places, number_name

_MOST_ALTERNATIVES = 4
_HEAD = re.compile(r"[^\s(,;#/]+")

Named = tuple[str, Span | None]  # a name, and where it is written


def as_written(span: Span) -> str:
    """A name as its For has it, with the variables in it. A use's span has its amount too."""
    text = span.text
    head = _HEAD.match(text)
    end = head.end() if head else 0
    if text.startswith("(", end):
        depths = accumulate((letter == "(") - (letter == ")") for letter in text[end:])
        end += 1 + sum(1 for _ in takewhile(bool, depths))
    return "".join(text[:end].split()).strip('"')


def subject(literal: Literal) -> Named:
    """Its proposition, or the measure that it compares."""
    comparison = literal.comparison
    return comparison.measure if comparison else literal.proposition, literal.name_span


def of_names(named: Iterable[Named]) -> str:
    names, spans = (list(dict.fromkeys(column)) for column in zip(*named, strict=True))
    if len(names) > 1 and len(spans) == 1 and spans[0]:
        return as_written(spans[0])
    return of_terms(names)


def of_terms(names: Sequence[str]) -> str:
    """Distinct names, with no help from the source: `Near(1..8)`, or `Have(Axe|Bow)`."""
    if len(names) == 1:
        return names[0]
    alike: dict[tuple[str, int], list[list[str]]] = {}
    for name in names:
        arguments = [name[start:end] for start, end in argument_places(name)]
        alike.setdefault((functor(name), len(arguments)), []).append(arguments)
    return _either(
        [
            f"{head}({','.join(map(_of_arguments, zip(*rows, strict=True)))})" if arity else head
            for (head, arity), rows in alike.items()
        ]
    )


def of_numbers(numbers: Sequence[float]) -> str:
    return _between(f"{min(numbers):g}", f"{max(numbers):g}")


def of_values(values: Sequence[tuple[float | str, Span | None]]) -> str:
    """For a field that holds a number or a measure."""
    numbers = [value for value, _ in values if not isinstance(value, str)]
    names = [(value, span) for value, span in values if isinstance(value, str)]
    parts = [of_numbers(numbers)] if numbers else []
    return "|".join([*parts, of_names(names)] if names else parts)


def of_literals(literals: Sequence[Literal]) -> str:
    """The literals must agree in `Not` and in any operator."""
    text = of_names(map(subject, literals))
    if compared := [found for each in literals if (found := each.comparison)]:
        text += f" {compared[0].operator} {exactly([each.number for each in compared])}"
    return f"Not {text}" if literals[0].negated else text


def of_changes(changes: Sequence[Change]) -> str:
    measure = of_names((each.measure, each.span) for each in changes)
    amounts = [each.amount for each in changes]
    if min(amounts) < 0 and max(amounts) <= 0:
        return f"{measure} -= {exactly([-each for each in amounts])}"
    return f"{measure} += {exactly(amounts)}"


def _between(low: str, high: str) -> str:
    return low if low == high else f"{low}..{high}"


def exactly(numbers: Sequence[float]) -> str:
    return _between(number_name(min(numbers)), number_name(max(numbers)))


def _of_arguments(arguments: Sequence[str]) -> str:
    """Whole numbers go in runs with no gaps, so that `1..8` names no member that is missing."""
    distinct = list(dict.fromkeys(arguments))
    if len(distinct) == 1 or not all(each.removeprefix("-").isdecimal() for each in distinct):
        return _either(distinct)
    steps = groupby(enumerate(sorted(distinct, key=int)), lambda pair: int(pair[1]) - pair[0])
    runs = [[number for _, number in run] for _, run in steps]
    return _either([_between(run[0], run[-1]) for run in runs])


def _either(texts: Sequence[str]) -> str:
    if len(texts) > _MOST_ALTERNATIVES:
        shown = _MOST_ALTERNATIVES - 1
        texts = [*texts[:shown], f"{len(texts) - shown:,} more"]
    return "|".join(texts)
