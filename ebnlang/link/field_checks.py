"""The fields of one block as written: what each may hold, and when two entries are the same."""

import math
from collections.abc import Hashable, Iterable, Iterator

from ebnlang.link.context import Context
from ebnlang.link.parameters import FIELDS, MOOD_FIELDS
from ebnlang.source.diagnostic import error
from ebnlang.source.names import fold, nearest
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.grammar import BLOCK_FIELDS
from ebnlang.syntax.stumbles import unknown_field
from ebnlang.syntax.tree import Block, Entry, Field, Number

LISTS = {
    "Module": ("precondition", "effects", "using"),
    "Goal": ("context",),
    "Mood": ("when", "set", "strength"),
}
PARAMETER_FIELDS = {fold(name): field for name, field in FIELDS.items()}
_CONDITIONS = ("context", "when")
# Stricter than for a mere suggestion, since this guess takes the place of other errors.
_FIELD_LIKENESS = 0.8


def alternatives(entries: Iterable[Entry]) -> list[list[Entry]]:
    """A condition's literals, in groups that And joins."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if entry.conjoined:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def keyed_entries(field: Field) -> dict[Hashable, list[Entry]]:
    """A field's entries, under the keys by which `Extend` replaces them."""
    if field.keyword in _CONDITIONS:
        keyed: dict[Hashable, list[Entry]] = {}
        for group in alternatives(field.entries):
            keyed.setdefault(frozenset(entry.name.key for entry in group), []).extend(group)
        return keyed
    return {_key(field, entry): [entry] for entry in field.entries}


def meaning(field: Field) -> dict[Hashable, Hashable]:
    """What a field says, in a form that is equal where two files agree."""
    return {
        key: frozenset(
            (entry.word and entry.literal_key, entry.number.value if entry.number else 1.0)
            for entry in entries
        )
        for key, entries in keyed_entries(field).items()
    }


def _key(field: Field, entry: Entry) -> str:
    if entry.word is None:
        return ""
    return entry.literal_key if field.keyword == "strength" else entry.word.key


def check_range(context: Context, what: str, number: Number, low: float, high: float) -> None:
    if low <= number.value <= high:
        return
    allowed = f"between {low:g} and {high:g}" if high < math.inf else f"{low:g} or more"
    hint = f"write a number that is {allowed}"
    if high == 1 and 2 <= number.value <= 100:
        hint = f"for {number.value:g} in a hundred, write `{number.value / 100:g}`"
    message = f"{what} must be {allowed}, but this is {number.value:g}"
    context.report(error("out-of-range", message, number.span, hint=hint))


def checked_fields(context: Context, block: Block) -> dict[str, Field]:
    """The block's fields by keyword. What can be judged without the other blocks is reported."""
    fields: dict[str, Field] = {}
    for field in block.fields:
        first = fields.setdefault(field.keyword, field)
        if first is not field:
            is_list = field.keyword in LISTS.get(block.kind, ())
            hint = "join the two lists into one" if is_list else "keep only one of them"
            message = f"this {block.kind} has `{field.keyword}` twice"
            context.repeated("repeated-field", message, field.span, first.span, hint)
        elif field.keyword not in _CONDITIONS:
            _check_entries(context, field)
    return fields


def distinct_entries(context: Context, field: Field) -> Iterator[Entry]:
    """The first entry for each name. Any other is reported."""
    seen: dict[str, Entry] = {}
    for entry in field.entries:
        if (first := seen.setdefault(_key(field, entry), entry)) is entry:
            yield entry
        else:
            message = f"{quote(entry.name.text)} is in `{field.keyword}` twice"
            hint = "keep only one of them"
            context.repeated("repeated-name", message, entry.span, first.span, hint)


def _check_entries(context: Context, field: Field) -> None:
    for entry in distinct_entries(context, field):
        if field.keyword == "set" and PARAMETER_FIELDS.get(entry.name.key) not in MOOD_FIELDS:
            _refuse_setting(context, entry)
        elif entry.number:
            _check_number(context, field.keyword, entry.number)


def _check_number(context: Context, keyword: str, number: Number) -> None:
    fractions = {"effects": "an expectation", "strength": "a strength", "set": "this parameter"}
    if keyword in fractions:
        check_range(context, fractions[keyword], number, 0, 1)
    elif keyword == "amount":
        check_range(context, "an amount", number, 0, math.inf)
    elif keyword == "using" and number.value <= 0:
        message = f"an amount used must be above 0, but this is {number.value:g}"
        hint = "leave out a resource that the module does not use"
        context.report(error("out-of-range", message, number.span, hint=hint))


def _refuse_setting(context: Context, entry: Entry) -> None:
    settable = [name for name, field in FIELDS.items() if field in MOOD_FIELDS]
    hint = f"a mood may set {quoted_listing(settable)}"
    word = entry.name
    if word.key in PARAMETER_FIELDS:
        message = f"a mood cannot set {quote(word.text)}"
        context.report(error("undefined-parameter", message, word.span, hint=hint))
    else:
        context.undefined("parameter", word.text, word.span, settable, hint)


def blame_misspelt_field(context: Context, block: Block, since: int) -> bool:
    """In a list, a misspelt field passes for a name. If one caused the errors, say only that."""
    if len(context.diagnostics) == since:
        return False
    present = {field.keyword for field in block.fields}
    absent = [keyword for keyword in BLOCK_FIELDS[block.kind] if keyword not in present]
    for field in block.fields:
        for entry in field.entries if field.keyword in LISTS.get(block.kind, ()) else ():
            if entry.name.text.islower() and (
                meant := nearest(entry.name.text, absent, _FIELD_LIKENESS)
            ):
                context.diagnostics[since:] = [unknown_field(block.kind, entry.name.span, meant)]
                return True
    return False
