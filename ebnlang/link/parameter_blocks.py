"""Merges the Parameters blocks of all files into one set of parameters."""

from dataclasses import replace
from typing import Any

from ebnlang.link.conflicts import Claim, Claims
from ebnlang.link.context import Context
from ebnlang.link.field_checks import PARAMETER_FIELDS, check_range
from ebnlang.link.imports import File
from ebnlang.link.parameters import CHOICES, FIELDS, NAMES, Parameters, bounds
from ebnlang.source.diagnostic import error
from ebnlang.source.names import nearest
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.tree import Entry, Word


def merge_parameters(context: Context, files: list[File]) -> Parameters:
    values: dict[str, Any] = {}
    claims = Claims()
    for file in files:
        seen: dict[str, Word] = {}
        for word, entry in _pairs(file):
            field = PARAMETER_FIELDS.get(word.key)
            if field is None:
                hint = f"the parameters are {', '.join(FIELDS)}"
                context.undefined("parameter", word.text, word.span, FIELDS, hint)
            elif (first := seen.setdefault(field, word)) is not word:
                message, hint = f"`{NAMES[field]}` is set twice in this file", "keep only one"
                context.repeated("repeated-parameter", message, word.span, first.span, hint)
            elif (value := _value(context, field, entry)) is not None:
                values[field] = value
                span = word.span._replace(end=entry.span.end)
                claims.override(NAMES[field], Claim(file, span, {field: value}))
    context.diagnostics += claims.disputes("the parameters", "a `Parameters` block")
    return replace(Parameters(), **values)


def _pairs(file: File) -> list[tuple[Word, Entry]]:
    return [
        (name.entries[0].name, value.entries[0])
        for block in file.tree.blocks
        if block.kind == "Parameters"
        for name, value in zip(block.fields[::2], block.fields[1::2], strict=True)
    ]


def _value(context: Context, field: str, entry: Entry) -> float | str | None:
    name = f"`{NAMES[field]}`"
    meant = None
    if field in CHOICES:
        if entry.word and entry.word.key in CHOICES[field]:
            return entry.word.key
        allowed = quoted_listing(CHOICES[field], "or")
        meant = nearest(entry.span.text, CHOICES[field])
    else:
        low, high = bounds(field)
        if entry.number:
            check_range(context, name, entry.number, low, high)
            return entry.number.value if low <= entry.number.value <= high else None
        allowed = f"a number between {low:g} and {high:g}"
    message = f"{name} cannot be {quote(entry.span.text)}"
    hint = f"did you mean `{meant}`?" if meant else f"write {allowed}"
    context.report(error("out-of-range", message, entry.span, hint=hint, replacement=meant))
    return None
