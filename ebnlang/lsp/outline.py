"""A file's blocks, for the editor's outline and breadcrumbs."""

from lsprotocol import types

from ebnlang.lsp.navigation import shown_blocks
from ebnlang.lsp.positions import Positions
from ebnlang.source.span import Span
from ebnlang.syntax.fields import Kind
from ebnlang.syntax.tree import Block, Edit, ParametersBlock, Tree, naming_field

_KINDS = {
    Kind.MODULE: types.SymbolKind.Function,
    Kind.GOAL: types.SymbolKind.Event,
    Kind.RESOURCE: types.SymbolKind.Struct,
    Kind.SENSOR: types.SymbolKind.Boolean,
    Kind.MOOD: types.SymbolKind.Enum,
    Kind.PARAMETERS: types.SymbolKind.Namespace,
    Kind.SCENARIO: types.SymbolKind.Method,
}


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
    for block in shown_blocks(tree):
        name, mark = _name(block)
        detail = f"{block.verb} {block.kind}" if isinstance(block, Edit) else block.kind
        symbols.append(symbol(name, detail, _KINDS[block.kind], block.span, mark))
        if isinstance(block, ParametersBlock):
            symbols[-1].children = [
                symbol(key.name.text, value.span.text, types.SymbolKind.Constant, *[key.span] * 2)
                for key, value in block.settings
            ]
    return sorted(symbols, key=lambda each: each.range.start)


def flattened(symbols: list[types.DocumentSymbol], uri: str) -> list[types.SymbolInformation]:
    """For an editor that knows no nesting."""
    return [
        types.SymbolInformation(types.Location(uri, each.range), each.name, each.kind)
        for symbol in symbols
        for each in (symbol, *(symbol.children or ()))
    ]


def _name(block: Block) -> tuple[str, Span]:
    if naming := naming_field(block):
        return naming.entries[0].literal_text, naming.entries[0].span
    return block.kind, block.head
