"""Checks one block's fields against the table of fields, and says when two entries are equal."""

import math
from collections.abc import Collection, Hashable, Iterable, Iterator

from ebnlang.link.context import Context
from ebnlang.link.parameters import BY_KEY, MOOD_FIELDS, NAMES
from ebnlang.source.diagnostic import error
from ebnlang.source.names import nearest
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.errors import missing_colon, unknown_field
from ebnlang.syntax.fields import EFFECTS, FIELDS, SET, FieldSpec, Kind, Range, Shape
from ebnlang.syntax.grammar import soft_keyword
from ebnlang.syntax.terms import hundredth, number_name
from ebnlang.syntax.tree import Definition, Edit, Entry, Field, Number, RuleBlock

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
    keyed: dict[Hashable, list[Entry]] = {}
    if field.spec.shape is Shape.CONDITION:
        for group in alternatives(field.entries):
            keyed.setdefault(frozenset(map(_side, group)), []).extend(group)
        return keyed
    for entry in {_key(field, entry): entry for entry in field.entries}.values():
        key = entry.literal_key if field.spec.refers_to is Kind.GOAL else _side(entry)
        keyed.setdefault(key, []).append(entry)
    return keyed


def _side(entry: Entry) -> str:
    """A lower bound on a measure replaces a lower bound, and a change replaces a change."""
    if entry.relation is None:
        return entry.name.key
    is_lower = (">" in entry.relation.operator) != entry.negated
    return f"{entry.name.key} {'+=' if entry.relation.is_change else '>' if is_lower else '<'}"


def meaning(field: Field) -> dict[Hashable, Hashable]:
    """What a field says, in a form that is equal where two files agree."""
    if field.number:
        return {"": field.number.value}
    return {
        key: frozenset((entry.literal_key, number_in(entry, field.spec)) for entry in entries)
        for key, entries in keyed_entries(field).items()
    }


def number_in(holder: Entry | Field | None, spec: FieldSpec) -> float:
    return holder.number.value if holder and holder.number else spec.default


def _key(field: Field, entry: Entry) -> str:
    """`Fed` and `Not Fed` are two goals, but one proposition."""
    if field.spec.refers_to is Kind.GOAL:
        return entry.literal_key
    return _side(entry) if entry.relation and entry.relation.is_change else entry.proposition_key


def check_range(context: Context, number: Number, allowed: Range) -> bool:
    """Whether the number is in the range. If not, that is reported."""
    value, (what, low, high, excludes_low, hint, is_whole) = number.value, allowed
    if (
        low <= value <= high
        and not (excludes_low and value == low)
        and not (is_whole and value % 1)
    ):
        return True
    words = f"above {low:g}" if excludes_low else f"{low:g} or more"
    words = f"between {low:g} and {high:g}" if high < math.inf else words
    if is_whole:
        words = f"a whole number from {low:,.0f} to {high:,.0f}"
    elif high == 1 and 2 <= value <= 100:
        hint = f"for {number_name(value)} in a hundred, write `{hundredth(value)}`"
    message = f"{what} must be {words}, but this is {number_name(value)}"
    hint = hint or f"write a number that is {words}"
    context.report(error("out-of-range", message, number.span, hint=hint))
    return False


def checked_fields(
    context: Context, block: Definition | Edit | RuleBlock
) -> dict[FieldSpec, Field]:
    """The block's fields. What can be judged without the other blocks is reported."""
    fields: dict[FieldSpec, Field] = {}
    for field in block.fields:
        spec = field.spec
        if (first := fields.setdefault(spec, field)) is not field:
            hint = "join the two lists into one" if spec.is_list else "keep only one of them"
            message = f"this {block.kind} has `{spec.keyword}` twice"
            context.repeated("repeated-field", message, field.span, first.span, hint)
        elif field.number and spec.range:
            check_range(context, field.number, spec.range)
        elif spec.is_list and spec.shape is not Shape.CONDITION:
            for entry in distinct_entries(context, field):
                if spec is SET and BY_KEY.get(entry.name.key) not in MOOD_FIELDS:
                    _refuse_setting(context, entry)
                elif (
                    spec is EFFECTS
                    and entry.number
                    and entry.number.value < 0
                    and not entry.relation
                ):
                    _refuse_negative_expectation(context, entry, entry.number)
                elif entry.number and spec.range:
                    check_range(context, entry.number, spec.range)
    return fields


def distinct_entries(context: Context, field: Field) -> Iterator[Entry]:
    """The first entry for each name. Any other is reported."""
    seen: dict[str, Entry] = {}
    for entry in field.entries:
        if (first := seen.setdefault(_key(field, entry), entry)) is entry:
            yield entry
        else:
            message = f"{quote(entry.name.text)} is in `{field.spec.keyword}` twice"
            hint = "keep only one of them"
            context.repeated("repeated-name", message, entry.span, first.span, hint)


def _refuse_negative_expectation(context: Context, entry: Entry, number: Number) -> None:
    """`Wood -3` may be a change that has lost its `=`."""
    assert EFFECTS.range
    name, amount = entry.name.text, number_name(-number.value)
    hint = f"for a change, write `{name} -= {amount}`; for the opposite, `Not {name}`"
    check_range(context, number, EFFECTS.range._replace(hint=hint))


def _refuse_setting(context: Context, entry: Entry) -> None:
    settable = [NAMES[field] for field in MOOD_FIELDS]
    hint = f"a mood may set {quoted_listing(settable)}"
    word = entry.name
    if word.key in BY_KEY:
        message = f"a mood cannot set {quote(word.text)}"
        context.report(error("undefined-parameter", message, word.span, hint=hint))
    else:
        context.undefined("parameter", word.text, word.span, settable, hint)


def blame_misspelt_field(context: Context, block: Definition | Edit, since: int) -> bool:
    """In a list, a misspelt field passes for a name. If one caused the errors, say only that."""
    if len(context.diagnostics) == since:
        return False
    present = {field.spec for field in block.fields}
    absent = [keyword for keyword, spec in FIELDS[block.kind].items() if spec not in present]
    for field in block.fields:
        for entry in field.entries if field.spec.is_list else ():
            could_be = entry.name.text.islower() and not soft_keyword(entry.name.span)
            if could_be and (meant := nearest(entry.name.text, absent, _FIELD_LIKENESS)):
                context.diagnostics[since:] = [unknown_field(block.kind, entry.name.span, meant)]
                return True
    return blame_missing_colon(context, block.fields, absent, since)


def blame_missing_colon(
    context: Context, fields: Iterable[Field], keywords: Collection[str], since: int
) -> bool:
    """The same for a soft keyword with no colon. It is a valid name, so it must have an error."""
    faults = {found.span for found in context.diagnostics[since:]}
    for field in fields:
        for entry in field.entries if field.spec.is_list else ():
            is_faulty = entry.name.span in faults or (entry.number and entry.number.span in faults)
            if is_faulty and soft_keyword(entry.name.span) in keywords:
                context.diagnostics[since:] = [missing_colon(entry.name.span)]
                return True
    return False
