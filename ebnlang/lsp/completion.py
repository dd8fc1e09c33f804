"""What may be written at the cursor. It is judged from tokens, since the block is seldom whole."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from ebnlang.link import parameters
from ebnlang.link.linker import Linked
from ebnlang.link.network import COMPARISONS
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.offers import Names, Offer
from ebnlang.lsp.open_loops import NO_SCOPE, Scope, scope_after
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.diagnostic import CompileError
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
    OPERATORS,
    Token,
    feed,
    soft_keyword,
    soft_keywords,
    written,
)
from ebnlang.syntax.lexer import Scan, scan
from ebnlang.syntax.loops import nest_loops
from ebnlang.syntax.parser import parse
from ebnlang.syntax.tree import Definition, Edit, RuleBlock, Tree

_OPEN_PATH = re.compile(r"""\bimport:?\s+["']([^"'\r\n]*)\Z""", re.IGNORECASE)
_OPEN_BUNDLED = re.compile(r"\bimport:?\s+([\w-]*)\Z", re.IGNORECASE)
_JOINERS = {Shape.CONJUNCTION: ("And",), Shape.CONDITION: ("And", "Or")}
_ANY = {"WORD", "NUMBER"}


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
    trees = [tree for each in networks for tree in each.trees]
    if not is_ebn(Path(source.path)):
        names = Names(trees, standard, typed, ())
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
    if typed.text[:1].isdigit() or text[start - 1 : start] in ('"', "/", ")"):
        return typed, []
    tokens = scanned.blocks[-1] if scanned.blocks else []
    scope = (
        scope_after(nest_loops(scanned, Budget()), tokens) if "FOR" in scanned.types else NO_SCOPE
    )
    if scope.depth and not linked.trees[-1].complete:
        trees += _with_its_loops_closed(source, scope.depth)
    names = Names(trees, standard, typed, scope.variables)
    if _is_in_brackets(scanned):
        is_new = tokens[0].type == "FOR" and not any(map(_is_in, tokens))
        return typed, [] if is_new else _variables(scope, _ANY) + names.arguments()
    offers = [*dict.fromkeys(_offers(scope.typed(tokens), names, scope))]
    later = _keywords(_fields_after(linked.trees[-1], offset))
    return typed, [
        offer for offer in offers if Offer(offer.text.rstrip(":"), offer.kind) not in later
    ]


def _with_its_loops_closed(source: Source, depth: int) -> list[Tree]:
    """A For that has no `endFor` yet gives no blocks, and so none of its names."""
    try:
        return [parse(Source(source.path, source.text + "\nendFor" * depth))]
    except CompileError:
        return []


def _is_in_brackets(scanned: Scan) -> bool:
    """A bracket that is not closed yet is a token of its own. One on an earlier line is a typo."""
    source = scanned.source
    line_start = source.line_start(source.position(len(source.text))[0])
    tokens = (token for block in reversed(scanned.blocks) for token in reversed(block))
    on_the_line = takewhile(lambda token: token.start >= line_start, tokens)
    return any(token.span.text == "(" for token in on_the_line)


def _is_in(token: Token) -> bool:
    return soft_keyword(token.span) == "in"


def _fields_after(tree: Tree, offset: int) -> Iterator[str]:
    """The fields that follow the cursor in its block, unless that block's fields may repeat."""
    for block in tree.written_blocks:
        is_here = block.span.start < offset < block.span.end
        if is_here and isinstance(block, Definition | Edit | RuleBlock):
            yield from (field.spec.keyword for field in block.fields if field.span.start > offset)


def _keywords(words: Iterable[str]) -> list[Offer]:
    return [Offer(word, "keyword") for word in words]


def _variables(scope: Scope, types: set[str]) -> list[Offer]:
    return [Offer(written(name), "variable") for name in scope.standing_for(types)]


def _offers(tokens: list[Token], names: Names, scope: Scope) -> list[Offer]:
    match [token.type for token in tokens]:
        case [*_, last] if last in OPERATORS:
            return _variables(scope, {"NUMBER"})
        case [*_, "STRAY"] if not tokens[-1].span.text.strip("+-=<>"):  # half an operator
            return []
        case ["FOR", *_]:
            return _in_head_of_for(tokens, names, scope)
        case ["EXTEND"]:
            return _keywords(k for k in PART_KINDS if any(s.is_list for s in FIELDS[k].values()))
        case [edit] if edit in EDITS:
            return _keywords(PART_KINDS)
        case ["REMOVE", kind] | ["REMOVE", kind, "NOT"] if kind in KINDS:
            defined = names.defined(KINDS[kind], negated=tokens[-1].type == "NOT")
            return defined + _variables(scope, {"WORD"})
        case ["OVERRIDE" | "EXTEND", kind, *rest] | [kind, *rest] if (
            kind in KINDS and CLOSERS.isdisjoint(rest)
        ):
            return list(_in_block(KINDS[kind], tokens, names, scope))
    return _between_blocks(in_a_loop=scope.depth > 0)


def _between_blocks(in_a_loop: bool) -> list[Offer]:
    blocks = [Offer(word, "block") for word in (*Kind, "For")]
    return blocks + _keywords(["endFor" if in_a_loop else "Import", *EDITS.values()])


def _in_head_of_for(tokens: list[Token], names: Names, scope: Scope) -> list[Offer]:
    if len(tokens) < 3:
        return _keywords(["in"] if len(tokens) == 2 else [])
    before, last = (soft_keyword(token.span) for token in tokens[-2:])
    if last == "to":
        return _variables(scope, {"NUMBER"})
    offers = []
    if tokens[1].type != "ROW":
        offers += _variables(scope, _ANY)
        offers += [Offer(written(name), kind) for name, kind in names.arguments()]
    if len(tokens) > 3:
        offers += _keywords(["to"] if tokens[-1].type == "NUMBER" and before != "to" else [])
        offers += _between_blocks(in_a_loop=True)
    return offers


def _in_block(kind: Kind, tokens: list[Token], names: Names, scope: Scope) -> Iterator[Offer]:
    parser, taken = feed(tokens)
    accepted: set[str] = parser.accepts() if taken == len(tokens) else set()
    needs_colon = soft_keywords() if "WORD" in accepted and kind is not Kind.RULE else {}
    used = [token.value for token in tokens if token.type in FIELD_WORDS]
    spec = FIELDS[kind].get(used[-1]) if used else None
    is_literal = spec and spec.namespace is Namespace.PROPOSITION and "COMPARE" in accepted
    if is_literal and names.is_measure(tokens[-1].span):
        signs = [*COMPARISONS, *(("+=", "-=") if "CHANGE" in accepted else ())]
        yield from (Offer(sign, "operator") for sign in signs)
        return
    is_flag = spec and spec.shape is Shape.FLAG
    yield from _variables(scope, set() if is_flag else accepted)
    if accepted and accepted <= {"NUMBER", "COMPARE"}:
        return
    is_awaited = not is_flag and tokens[-1].type in FIELD_WORDS | CONNECTIVES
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
    takes_measures = spec is GIVEN or (spec.takes_not and spec.namespace is Namespace.PROPOSITION)
    offers = names.of(spec.namespace) + (names.measures() if takes_measures else [])
    return offers + _keywords(["Not"] if spec.takes_not and not negated else [])


def _files_beside(importer: Path, folder: str) -> list[Offer]:
    """What an import in quotes may name next."""
    if not importer.is_absolute():
        return []
    where = importer.parent / folder
    _, folders, files = next(os.walk(where), ("", [], []))
    offers = [Offer(f"{name}/", "folder") for name in folders]
    offers += [Offer(n, "file") for n in files if is_source(where / n) and where / n != importer]
    return sorted(offer for offer in offers if offer.text[0] != ".")
