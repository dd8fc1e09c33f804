"""The one look of a table."""

from collections.abc import Sequence

from rich import box
from rich.table import Table


def table_of(names: Sequence[str], figures: Sequence[str] = ()) -> Table:
    """In a narrow terminal names fold, so that figures stay whole."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
