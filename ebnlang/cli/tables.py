"""The one look of a table."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.segment import Segments
from rich.table import Table

from ebnlang.cli.console import out
from ebnlang.source.wording import printable

_NARROWEST = 80  # squeezed any further, a table loses whole columns
_UNLIMITED = 10_000


class PlainTable(Table):
    """A cell may hold a user's name, which must not reach the terminal as control characters."""

    def add_row(self, *cells: RenderableType | None, **options: Any) -> None:
        super().add_row(*(printable(c) if isinstance(c, str) else c for c in cells), **options)


def table_of(names: Sequence[str], figures: Sequence[str] = ()) -> Table:
    """To fit a terminal names fold, so that figures stay whole."""
    table = PlainTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def show_table(table: Table) -> None:
    """Fitted to a terminal that has room. Elsewhere each row is one whole line."""
    width = out.width if out.is_terminal and out.width >= _NARROWEST else _UNLIMITED
    out.print(Segments(out.render(table, out.options.update_width(width))), crop=False)
