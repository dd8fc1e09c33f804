"""Shows what a level's walk graph joins, and what is cut off."""

from ebnlang.cli.console import out
from ebnlang.cli.tables import PlainTable, show_table, table_of
from ebnlang.shooter.level.connectivity import (
    KINDS,
    connectivity_of,
    count_connected,
    edges_by_kind,
)
from ebnlang.shooter.level.level import Level


def show_level(level: Level) -> None:
    graph, statuses = level.graph, connectivity_of(level)
    edge_kinds = ", ".join(
        f"{count:,} {edge_kind.name.lower()}" for edge_kind, count in edges_by_kind(level).items()
    )
    facts = PlainTable.grid(padding=(0, 2))
    facts.add_column(style="bold")
    facts.add_row("Level", level.name)
    facts.add_row("Brushes", f"{level.parts.brushes:,}")
    facts.add_row("Nodes", f"{level.parts.connected.sum():,} of {len(graph.locations):,} connected")
    facts.add_row("Edges", f"{len(graph.edges):,}" + f": {edge_kinds}" * bool(edge_kinds))
    for kind in KINDS:
        if (counts := count_connected(statuses, kind))["total"]:
            facts.add_row(kind.title(), "{connected} of {total} connected".format(**counts))
    out.print(facts)

    table = table_of(("Cut off", "Near origin", "Why"))
    for status in statuses:
        if status.fault:
            table.add_row(status.name, status.origin, status.fault)
    out.print()
    if table.rows:
        show_table(table)
    else:
        out.print("No spawn, item, flag or point is cut off.")
