"""A file's blocks, for the editor's outline and breadcrumbs."""

from textwrap import shorten

from lsprotocol import types

from ebnlang.lsp.navigation import shown_blocks
from ebnlang.lsp.positions import Positions
from ebnlang.source.span import Span
from ebnlang.syntax.fields import Kind
from ebnlang.syntax.tree import Block, Edit, Entry, ParametersBlock, Tree, naming_field

_KINDS = {
    Kind.MODULE: types.SymbolKind.Function,
    Kind.GOAL: types.SymbolKind.Event,
    Kind.RESOURCE: types.SymbolKind.Struct,
    Kind.SENSOR: types.SymbolKind.Boolean,
    Kind.MOOD: types.SymbolKind.Enum,
    Kind.PARAMETERS: types.SymbolKind.Namespace,
    Kind.SCENARIO: types.SymbolKind.Method,
    Kind.RULE: types.SymbolKind.Interface,
}
_SETTING, _LOOP = types.SymbolKind.Constant, types.SymbolKind.Array
_LONGEST_HEAD = 60  # characters; a For may list hundreds of values


def outline(tree: Tree, positions: Positions) -> list[types.DocumentSymbol]:
    def symbol(
        name: str, detail: str, kind: types.SymbolKind, whole: Span, mark: Span
    ) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            name, kind, positions.range(whole), positions.range(mark), detail=detail
        )

    symbols = [
        symbol(each.target.strip() or '""', "Import", types.SymbolKind.File, each.span, each.span)
        for each in tree.imports
        if each.span.text  # a .bdi file imports without a word
    ]
    shown = tree.written_blocks if tree.loops else shown_blocks(tree)
    for block in shown:
        name, mark = _name(block, tree)
        detail = f"{block.verb} {block.kind}" if isinstance(block, Edit) else block.kind
        symbols.append(symbol(name, detail, _KINDS[block.kind], block.span, mark))
        if isinstance(block, ParametersBlock):
            symbols[-1].children = [
                symbol(_text(key, tree), value.span.text, _SETTING, key.span, key.span)
                for key, value in block.settings
            ]
    for loop in tree.loops:
        name = shorten(loop.head.one_line, _LONGEST_HEAD, placeholder=" ...")
        symbols.append(symbol(name, "", _LOOP, loop.span, loop.head))
    return _nested(sorted(symbols, key=lambda each: each.range.start))


def _nested(symbols: list[types.DocumentSymbol]) -> list[types.DocumentSymbol]:
    """Moves each into the For that holds it."""
    top: list[types.DocumentSymbol] = []
    opened: list[tuple[types.Position, list[types.DocumentSymbol]]] = []
    for each in symbols:
        while opened and each.range.start >= opened[-1][0]:
            opened.pop()
        (opened[-1][1] if opened else top).append(each)
        if each.kind is _LOOP:
            each.children = children = list[types.DocumentSymbol]()
            opened.append((each.range.end, children))
    return top


def flattened(symbols: list[types.DocumentSymbol], uri: str) -> list[types.SymbolInformation]:
    """For an editor that knows no nesting."""
    found = []
    for each in symbols:
        found.append(types.SymbolInformation(types.Location(uri, each.range), each.name, each.kind))
        found += flattened(list(each.children or ()), uri)
    return found


def _name(block: Block, tree: Tree) -> tuple[str, Span]:
    if naming := naming_field(block):
        return _text(naming.entries[0], tree), naming.entries[0].span
    return block.kind, block.head


def _text(entry: Entry, tree: Tree) -> str:
    return entry.span.one_line if tree.holds_a_variable(entry.span) else entry.literal_text
