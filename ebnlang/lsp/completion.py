"""What may be written at the cursor. It is judged from tokens, since the block is seldom whole."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ebnlang.link.field_checks import LISTS, PARAMETER_FIELDS
from ebnlang.link.linker import Linked
from ebnlang.link.parameters import CHOICES, FIELDS, MOOD_FIELDS, NAMES
from ebnlang.lsp.offers import Names, Offer, files_beside
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.limits import Budget
from ebnlang.source.names import fold
from ebnlang.source.span import Source, Span
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.grammar import (
    BLOCK_FIELDS,
    CLOSERS,
    EDITS,
    FIELD_WORDS,
    KINDS,
    PART_KINDS,
    Token,
)
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.occurrences import Namespace, namespace_of
from ebnlang.syntax.recovery import cut_into_blocks
from ebnlang.syntax.tree import Tree

_OPEN_PATH = re.compile(r"""\bimport:?\s+["']([^"'\r\n]*)\Z""", re.IGNORECASE)
_OPEN_BUNDLED = re.compile(r"\bimport:?\s+([\w-]*)\Z", re.IGNORECASE)
_LITERALS = ("precondition", "effects", "condition", "context", "when", "strength", "expect")
_CONNECTIVES = {
    "precondition": ("And",),
    "expect": ("And",),
    "context": ("And", "Or"),
    "when": ("And", "Or"),
}
_NUMERIC = ("priority", "trueAt", "falseAt", "after", "for")


def completions(linked: Linked, importers: list[Linked], offset: int) -> tuple[Span, list[Offer]]:
    """The part of a word that is typed so far, and what may take its place."""
    source = linked.source
    text, start = source.text, offset
    while start and f"_{text[start - 1]}".isidentifier():
        start -= 1
    typed = Span(source, start, offset)
    names = Names([linked, *importers], typed)
    if not is_ebn(Path(source.path)):
        known = [*names.of(Namespace.PROPOSITION), *names.of(Namespace.ACTION)]
        return typed, [Offer(name.strip('"'), kind) for name, kind in known]
    scanned = scan(Source(source.path, text[:start]), Budget())
    if scanned.comments and scanned.comments[-1].end == start:
        return typed, []
    line = text[source.line_start(source.position(offset)[0]) : offset]
    if path := _OPEN_PATH.search(line):
        folder, _, name = path[1].rpartition("/")
        return Span(source, offset - len(name), offset), files_beside(Path(source.path), folder)
    if bundled := _OPEN_BUNDLED.search(line):  # such a name may hold a hyphen
        offers = [Offer(name, "file") for name in bundled_networks()]
        return Span(source, offset - len(bundled[1]), offset), offers
    if typed.text[:1].isdigit() or text[start - 1 : start] in ('"', "/"):
        return typed, []
    blocks = list(cut_into_blocks(scanned.tokens))
    offers = list(dict.fromkeys(_offers(blocks[-1] if blocks else [], names)))
    later = _keywords(_fields_after(linked.trees[-1], offset))
    return typed, [offer for offer in offers if offer not in later]


def _fields_after(tree: Tree, offset: int) -> Iterator[str]:
    """Those of the block at the cursor, unless its fields may repeat."""
    for block in tree.blocks:
        if block.kind in PART_KINDS and block.span.start < offset < block.span.end:
            yield from (field.keyword for field in block.fields if field.span.start > offset)


def _keywords(words: Iterable[str]) -> list[Offer]:
    return [Offer(word, "keyword") for word in words]


def _offers(tokens: list[Token], names: Names) -> list[Offer]:
    match [token.type for token in tokens]:
        case [edit] if edit in EDITS:
            return _keywords(LISTS if edit == "EXTEND" else PART_KINDS)
        case ["REMOVE", kind] | ["REMOVE", kind, "NOT"] if kind in KINDS:
            return names.defined(tokens[1].value, negated=tokens[-1].type == "NOT")
        case ["OVERRIDE" | "EXTEND", kind, *rest] if kind in KINDS and CLOSERS.isdisjoint(rest):
            return list(_in_block(tokens[1:], names, is_edit=True))
        case [kind, *rest] if kind in KINDS and CLOSERS.isdisjoint(rest):
            return list(_in_block(tokens, names, is_edit=False))
    blocks = [Offer(kind, "block") for kind in BLOCK_FIELDS]
    return blocks + _keywords(["Import", "Override", "Extend", "Remove"])


def _in_block(tokens: list[Token], names: Names, is_edit: bool) -> Iterator[Offer]:
    kind, last = tokens[0].value, tokens[-1]
    fields = [token.value for token in tokens if token.type in FIELD_WORDS]
    field = fields[-1] if fields and fields[-1] in BLOCK_FIELDS[kind] else None
    is_awaited = last.type in FIELD_WORDS or last.type in ("NOT", "AND", "OR")
    if field and (is_awaited or field in (*LISTS.get(kind, ()), "given", "expect")):
        yield from _in_field(kind, field, tokens, names, is_edit)
    if is_awaited:
        return
    yield from _keywords(_CONNECTIVES.get(field or "", ()))
    if kind == "Parameters":
        yield from _keywords(["value"] if field == "name" else ["name", "endParameters"])
    else:
        given = {"name"}.intersection(fields) if kind == "Scenario" else fields
        yield from _keywords(
            each for each in (*BLOCK_FIELDS[kind], f"end{kind}") if each not in given
        )


def _in_field(
    kind: str, field: str, tokens: list[Token], names: Names, is_edit: bool
) -> list[Offer]:
    negated = tokens[-1].type == "NOT"
    if field in _NUMERIC or (kind, field) == ("Goal", "strength"):
        return []
    if field == "value":
        parameter = PARAMETER_FIELDS.get(fold(tokens[-2].span.text), "")
        return [Offer(choice, "value") for choice in CHOICES.get(parameter, ())]
    if kind == "Parameters" or field == "set":
        settable = [NAMES[each] for each in MOOD_FIELDS] if field == "set" else FIELDS
        return [Offer(name, Namespace.PARAMETER) for name in settable]
    if field == "strength" or (is_edit and field == BLOCK_FIELDS[kind][0]):
        return names.defined("Goal" if field == "strength" else kind, negated)
    if field in ("input", "amount"):
        return names.measures()
    namespace = namespace_of(kind, field)
    if namespace is None or (field == "name" and kind != "Sensor"):
        return []
    offers = names.of(namespace) + (names.measures() if field == "given" else [])
    return offers + _keywords(["Not"] if field in _LITERALS and not negated else [])
