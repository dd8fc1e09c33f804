from pygls.workspace import PositionCodec

from ebnlang.lsp.documents import Documents
from ebnlang.lsp.positions import Positions
from ebnlang.source.span import Source, Span


def test_a_long_line_is_counted_once_however_many_spans_it_holds():
    class Counting(PositionCodec):
        counted = 0

        def client_num_units(self, text):
            self.counted += len(text)
            return super().client_num_units(text)

    source, codec = Source("a.ebn", "\n" + "é😀 " * 1000), Counting()
    positions = Positions(Documents(), codec)
    ranges = [positions.range(Span(source, at, at + 2)) for at in range(1, 3001, 3)]
    assert [(each.start.character, each.end.character) for each in ranges] == [
        (column, column + 3) for column in range(0, 4000, 4)
    ]
    assert codec.counted <= len(source.text)
