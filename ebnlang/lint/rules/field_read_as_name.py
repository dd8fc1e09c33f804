"""A word that looks like a field is read as a name in a list.

After a list, `cost` or `cooldown` starts a field only if a colon follows it. The rule is silent if
the network uses that name in any other way, or if it is in quotes. It is also silent for a
precondition that no value follows, since the host may give that, and for a library's effect that
none follows, since an importer may need that.

    Goal condition Dead endGoal
    Module action Fireball effects Dead 0.9 cooldown 1 endModule
"""

from collections.abc import Iterator
from typing import NamedTuple

from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import COOLDOWN, COST, EFFECTS, FIELDS, PRECONDITION, USING, FieldSpec
from ebnlang.syntax.grammar import soft_keyword
from ebnlang.syntax.tree import Definition, Edit, Entry, Word, occurrences

_READ_AS = {PRECONDITION: "a precondition", EFFECTS: "an effect", USING: "a resource"}


class _Suspect(NamedTuple):
    word: Word
    within: FieldSpec
    meant: FieldSpec
    has_value: bool


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    trees = [tree for tree in analysis.linked.trees if tree.beliefs is None]
    blocks = (each for tree in trees for each in tree.blocks if isinstance(each, Definition | Edit))
    suspects = {
        suspect.word.span: suspect
        for block in blocks
        for suspect in _suspects(block)
        if suspect.has_value or (suspect.within is EFFECTS and not analysis.is_library)
    }
    if not suspects:
        return
    mentions = (found.word for tree in analysis.linked.trees for found in occurrences(tree))
    names = {word.key for word in mentions if word.span not in suspects}
    reported = {found.span for found in analysis.linked.diagnostics}
    for span, (word, within, meant, has_value) in suspects.items():
        if word.key not in names and span not in reported:
            yield warning(
                "field-read-as-name",
                f"{quote(word.text)} is read as {_READ_AS[within]} here, and not as a field",
                span,
                hint=_hint(analysis, meant),
                replacement=f"{word.text}:" if has_value else None,
            )


def _hint(analysis: Analysis, meant: FieldSpec) -> str:
    hint = f"for the field, write `{meant.keyword}:`, with a colon"
    if meant is COOLDOWN:
        hint += " and a whole number of cycles"
    elif meant is COST and not analysis.network.parameters.is_planned:
        hint += "; but only `Spreading planned` reads costs"
    return hint


def _suspects(block: Definition | Edit) -> Iterator[_Suspect]:
    """The entries that are spelt as a field which the block lacks."""
    specs = FIELDS[block.kind]
    absent = specs.keys() - {field.spec.keyword for field in block.fields}
    for field in block.fields:
        entries = field.entries if field.spec in _READ_AS else ()
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            # With a capital and no number, it is more like a proposition than a field.
            is_like_a_field = _is_plain(entry) and (entry.name.text.islower() or entry.number)
            if is_like_a_field and (keyword := soft_keyword(entry.name.span)) and keyword in absent:
                meant = specs[keyword]
                has_measure = meant.is_measure and following and _is_plain(following)
                yield _Suspect(entry.name, field.spec, meant, bool(entry.number or has_measure))


def _is_plain(entry: Entry) -> bool:
    return not (entry.negated or entry.conjoined or entry.relation)
