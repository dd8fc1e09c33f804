"""What may be written at the cursor. It is judged from tokens, since the block is seldom whole."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ebnlang.link import parameters
from ebnlang.link.linker import Linked
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.limits import Budget
from ebnlang.source.names import fold
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import (
    FIELDS,
    GIVEN,
    NAMING,
    PARAMETER_NAME,
    PART_KINDS,
    SET,
    VALUE,
    FieldSpec,
    Kind,
    Namespace,
    Shape,
)
from ebnlang.syntax.front_ends import is_ebn, is_source
from ebnlang.syntax.grammar import (
    CLOSERS,
    CONNECTIVES,
    EDITS,
    FIELD_WORDS,
    KINDS,
    Token,
    keywords,
    written,
)
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.parser import takes_a_name
from ebnlang.syntax.tree import Definition, Edit, Occurrence, Tree, occurrences

_OPEN_PATH = re.compile(r"""\bimport:?\s+["']([^"'\r\n]*)\Z""", re.IGNORECASE)
_OPEN_BUNDLED = re.compile(r"\bimport:?\s+([\w-]*)\Z", re.IGNORECASE)
_JOINERS = {Shape.CONJUNCTION: ("And",), Shape.CONDITION: ("And", "Or")}


class Offer(NamedTuple):
    text: str
    kind: str  # what it is, in a word: "module", "measure", "keyword", "file"


class Names:
    """Those written in some networks, but for the one that is being typed."""

    def __init__(self, networks: list[Linked], standard: Vocabulary, typed: Span) -> None:
        self._standard = standard
        self._seen = [
            found
            for linked in networks
            for tree in linked.trees
            for found in occurrences(tree)
            if found.word.span.start != typed.start or tree.source.path != typed.source.path
        ]

    def of(self, namespace: Namespace) -> list[Offer]:
        seen = [each for each in self._seen if each.namespace is namespace]
        if namespace is Namespace.ACTION:
            return _named(namespace, seen, self._standard.actions)
        if namespace is Namespace.PROPOSITION:
            return _named(namespace, [each for each in seen if not each.spec.is_measure])
        return _named(namespace, [each for each in seen if each.defines])

    def measures(self) -> list[Offer]:
        return _named(
            "measure",
            (each for each in self._seen if each.spec.is_measure),
            self._standard.measures,
        )

    def defined(self, kind: Kind, negated: bool) -> list[Offer]:
        """The parts of one kind. After `Not`, only the goals that have one."""
        seen = [each for each in self._seen if each.defines and each.spec.kind is kind]
        plain, opposite = (
            _named(kind.lower(), [each for each in seen if each.entry.negated == wanted])
            for wanted in (False, True)
        )
        return opposite if negated else plain + [Offer(f"Not {t}", k) for t, k in opposite]


def completions(
    networks: list[Linked], standard: Vocabulary, offset: int
) -> tuple[Span, list[Offer]]:
    """The part of a word that is typed so far, and what may take its place.

    The first network is that of the file itself, and the others import it.
    """
    linked = networks[0]
    source = linked.source
    text, start = source.text, offset
    while start and f"_{text[start - 1]}".isidentifier():
        start -= 1
    typed = Span(source, start, offset)
    names = Names(networks, standard, typed)
    if not is_ebn(Path(source.path)):
        known = [*names.of(Namespace.PROPOSITION), *names.of(Namespace.ACTION)]
        return typed, [Offer(name.strip('"'), kind) for name, kind in known]
    scanned = scan(Source(source.path, text[:start]), Budget())
    if scanned.comments and scanned.comments[-1].end == start:
        return typed, []
    line = text[source.line_start(source.position(offset)[0]) : offset]
    if path := _OPEN_PATH.search(line):
        folder, _, name = path[1].rpartition("/")
        return Span(source, offset - len(name), offset), _files_beside(Path(source.path), folder)
    if bundled := _OPEN_BUNDLED.search(line):  # such a name may hold a hyphen
        offers = [Offer(name, "file") for name in bundled_networks()]
        return Span(source, offset - len(bundled[1]), offset), offers
    if typed.text[:1].isdigit() or text[start - 1 : start] in ('"', "/"):
        return typed, []
    offers = [*dict.fromkeys(_offers(scanned.blocks[-1] if scanned.blocks else [], names))]
    later = _keywords(_fields_after(linked.trees[-1], offset))
    return typed, [
        offer for offer in offers if Offer(offer.text.rstrip(":"), offer.kind) not in later
    ]


def _fields_after(tree: Tree, offset: int) -> Iterator[str]:
    """Those of the block at the cursor, unless its fields may repeat."""
    for block in tree.blocks:
        if isinstance(block, Definition | Edit) and block.span.start < offset < block.span.end:
            yield from (field.spec.keyword for field in block.fields if field.span.start > offset)


def _keywords(words: Iterable[str]) -> list[Offer]:
    return [Offer(word, "keyword") for word in words]


def _offers(tokens: list[Token], names: Names) -> list[Offer]:
    match [token.type for token in tokens]:
        case ["EXTEND"]:
            return _keywords(k for k in PART_KINDS if any(s.is_list for s in FIELDS[k].values()))
        case [edit] if edit in EDITS:
            return _keywords(PART_KINDS)
        case ["REMOVE", kind] | ["REMOVE", kind, "NOT"] if kind in KINDS:
            return names.defined(KINDS[kind], negated=tokens[-1].type == "NOT")
        case ["OVERRIDE" | "EXTEND", kind, *rest] | [kind, *rest] if (
            kind in KINDS and CLOSERS.isdisjoint(rest)
        ):
            return list(_in_block(KINDS[kind], tokens, names))
    return [Offer(kind, "block") for kind in Kind] + _keywords(["Import", *EDITS.values()])


def _in_block(kind: Kind, tokens: list[Token], names: Names) -> Iterator[Offer]:
    needs_colon = keywords(reserved=False) if takes_a_name(tokens) else {}
    used = [token.value for token in tokens if token.type in FIELD_WORDS]
    spec = FIELDS[kind].get(used[-1]) if used else None
    is_awaited = tokens[-1].type in FIELD_WORDS or tokens[-1].type in CONNECTIVES
    if spec and (is_awaited or spec.is_list):
        yield from _in_field(spec, tokens, names)
    if is_awaited:
        return
    yield from _keywords(_JOINERS.get(spec.shape, ()) if spec else ())
    if kind is Kind.PARAMETERS:
        yield from _keywords(["value"] if spec is PARAMETER_NAME else ["name", "endParameters"])
    else:
        given = {"name"}.intersection(used) if kind is Kind.SCENARIO else used
        words = (word for word in (*FIELDS[kind], f"end{kind}") if word not in given)
        yield from _keywords(f"{word}:" if word.lower() in needs_colon else word for word in words)


def _in_field(spec: FieldSpec, tokens: list[Token], names: Names) -> list[Offer]:
    negated = tokens[-1].type == "NOT"
    if spec is VALUE:
        parameter = parameters.BY_KEY.get(fold(tokens[-2].span.text), "")
        return [Offer(choice, "value") for choice in parameters.CHOICES.get(parameter, ())]
    if spec.namespace is None:
        return []
    if spec.namespace is Namespace.PARAMETER:
        settable = parameters.MOOD_FIELDS if spec is SET else parameters.NAMES
        return [Offer(parameters.NAMES[field], Namespace.PARAMETER) for field in settable]
    if spec.refers_to is Kind.GOAL:
        return names.defined(Kind.GOAL, negated)
    if spec is NAMING[spec.kind][0]:
        if tokens[0].type in EDITS:
            return names.defined(spec.kind, negated)
        if spec.namespace is not Namespace.PROPOSITION:
            return []  # a new name is wanted
    if spec.is_measure:
        return names.measures()
    offers = names.of(spec.namespace) + (names.measures() if spec is GIVEN else [])
    return offers + _keywords(["Not"] if spec.takes_not and not negated else [])


def _named(kind: str, seen: Iterable[Occurrence], more: Iterable[str] = ()) -> list[Offer]:
    spellings: dict[str, str] = {}
    for name in (*more, *(each.word.text for each in seen)):
        spellings.setdefault(fold(name), name)
    return [Offer(written(name), kind) for name in spellings.values()]


def _files_beside(importer: Path, folder: str) -> list[Offer]:
    """What an import in quotes may name next."""
    if not importer.is_absolute():
        return []
    where = importer.parent / folder
    _, folders, files = next(os.walk(where), ("", [], []))
    offers = [Offer(f"{name}/", "folder") for name in folders]
    offers += [Offer(n, "file") for n in files if is_source(where / n) and where / n != importer]
    return sorted(offer for offer in offers if offer.text[0] != ".")
