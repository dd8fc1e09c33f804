"""Between offsets in a text and the editor's lines and columns, in the units that it counts in.

Lines are the Source's. Those of pygls also end at a form feed or U+2028, and an editor's do not.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from ebnlang.lsp.documents import Documents, key_of
from ebnlang.source.span import Source, Span


class Positions:
    def __init__(self, documents: Documents, codec: PositionCodec) -> None:
        self._units = cache(codec.client_num_units)  # of one character
        self._columns = cache(self._count_columns)
        self._uri = cache(lambda source: documents.uri(key_of(source)))  # this asks the disk

    def offset(self, source: Source, position: types.Position) -> int:
        """A position past the end of its line, or of the text, is at that end."""
        line = position.line + 1
        if line > source.position(len(source.text))[0]:
            return len(source.text)
        offset, units = source.line_start(line), 0
        for character in source.line_text(line):
            units += self._units(character)
            if units > position.character:
                break
            offset += 1
        return offset

    def range(self, span: Span) -> types.Range:
        source, start, end = span
        return types.Range(self._position(source, start), self._position(source, end))

    def uri(self, span: Span) -> str:
        return self._uri(span.source)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span), self.range(span))

    def edit(self, span: Span, text: str) -> types.TextEdit:
        return types.TextEdit(self.range(span), text)

    def workspace_edit(self, replacements: dict[Span, str]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for span, text in replacements.items():
            changes.setdefault(self.uri(span), []).append(self.edit(span, text))
        return types.WorkspaceEdit(changes=changes)

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.position(offset)
        if source.text.isascii():
            return types.Position(line - 1, column - 1)
        return types.Position(line - 1, self._columns(source, line)[column - 1])

    def _count_columns(self, source: Source, line: int) -> Sequence[int]:
        """The editor's column for each of ours, counted once since a line may hold many spans."""
        text = source.line_text(line) + "\r\n"  # a span may end within the line's break
        return array("L", accumulate(map(self._units, text), initial=0))
