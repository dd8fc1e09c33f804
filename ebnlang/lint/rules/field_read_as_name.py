"""A word that looks like a field is read as a name in a list.

After a list, `cost` starts a field only if a colon follows it. The rule is silent if the network
uses that name in any other way, or does not have `Spreading planned`: there it may well be a name.

    Goal condition Housed endGoal
    Module action Build effects Housed cost 0.5 endModule
    Parameters name Spreading value planned endParameters
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import FIELDS
from ebnlang.syntax.grammar import soft_keyword
from ebnlang.syntax.tree import Definition, Edit, Word, occurrences


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if not analysis.network.parameters.is_planned:
        return
    trees = [tree for tree in analysis.linked.trees if tree.beliefs is None]
    blocks = (each for tree in trees for each in tree.blocks if isinstance(each, Definition | Edit))
    suspects: dict[Span, Word] = {word.span: word for each in blocks for word in _suspects(each)}
    if not suspects:
        return
    mentions = (found.word for tree in analysis.linked.trees for found in occurrences(tree))
    names = {word.key for word in mentions if word.span not in suspects}
    reported = {found.span for found in analysis.linked.diagnostics}
    for span, word in suspects.items():
        if word.key not in names and span not in reported:
            yield warning(
                "field-read-as-name",
                f"{quote(word.text)} is read as a name in this list, and not as a field",
                span,
                hint=f"for the field, write `{word.text}:`, with a colon",
                replacement=f"{word.text}:",
            )


def _suspects(block: Definition | Edit) -> Iterator[Word]:
    """The entries that are spelt as a field which the block lacks, and have a value after them."""
    absent = FIELDS[block.kind].keys() - {field.spec.keyword for field in block.fields}
    for field in block.fields:
        for entry in field.entries if field.spec.is_list else ():
            word = entry.name
            if word.text in absent and soft_keyword(word.span):
                has_value = entry.number or entry is not field.entries[-1]
                if has_value and not entry.negated and not entry.conjoined:
                    yield word
