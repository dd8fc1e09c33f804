"""Merges the Parameters blocks of all files into one set of parameters."""

from typing import Any

from ebnlang.link.conflicts import Conflicts, FieldEdit
from ebnlang.link.context import Context
from ebnlang.link.field_checks import check_range
from ebnlang.link.imports import File
from ebnlang.link.parameters import (
    BY_KEY,
    CHOICES,
    FIELDS,
    NAMES,
    Parameters,
    bounds,
    with_defaults,
)
from ebnlang.source.diagnostic import error
from ebnlang.source.names import nearest
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.fields import Range
from ebnlang.syntax.tree import Entry, Number, ParametersBlock, Word


def merge_parameters(context: Context, files: list[File]) -> Parameters:
    values: dict[str, Any] = {}
    conflicts = Conflicts()
    for file in files:
        seen: dict[str, Word] = {}
        blocks = (block for block in file.tree.blocks if isinstance(block, ParametersBlock))
        for name, given in (setting for block in blocks for setting in block.settings):
            word = name.name
            field = BY_KEY.get(word.key)
            if field is None:
                hint = f"the parameters are {', '.join(FIELDS)}"
                context.undefined("parameter", word.text, word.span, FIELDS, hint)
            elif (first := seen.setdefault(field, word)) is not word:
                message, hint = f"`{NAMES[field]}` is set twice in this file", "keep only one"
                context.repeated("repeated-parameter", message, word.span, first.span, hint)
            elif (value := _value(context, field, given)) is not None:
                values[field] = value
                span = word.span._replace(end=given.span.end)
                conflicts.override(NAMES[field], FieldEdit(file, span, {field: value}))
    context.diagnostics += conflicts.errors("the parameters", "a `Parameters` block")
    return with_defaults(**values)


def _value(context: Context, field: str, given: Entry | Number) -> float | str | None:
    name = f"`{NAMES[field]}`"
    meant = None
    if field in CHOICES:
        if isinstance(given, Entry) and given.name.key in CHOICES[field]:
            return given.name.key
        allowed = quoted_listing(CHOICES[field], "or")
        meant = nearest(given.span.text, CHOICES[field])
    else:
        low, high = bounds(field)
        if isinstance(given, Number):
            return given.value if check_range(context, given, Range(name, low, high)) else None
        allowed = f"a number between {low:g} and {high:g}"
    message = f"{name} cannot be {quote(given.span.text)}"
    hint = f"did you mean `{meant}`?" if meant else f"write {allowed}"
    context.report(error("out-of-range", message, given.span, hint=hint, replacement=meant))
    return None
