"""Shows what a level's walk graph joins, and what is cut off."""

from rich.table import Table

from ebnlang.cli.console import out
from ebnlang.cli.tables import show_table, table_of
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.report import KINDS, connectivity_of, edges_by_kind, tally


def show_level(level: Level) -> None:
    graph, verdicts = level.graph, connectivity_of(level)
    ways = ", ".join(f"{count:,} {way.name.lower()}" for way, count in edges_by_kind(level).items())
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold")
    facts.add_row("Level", level.name)
    facts.add_row("Brushes", f"{level.parts.brushes:,}")
    facts.add_row("Nodes", f"{level.parts.connected.sum():,} of {len(graph.locations):,} connected")
    facts.add_row("Edges", f"{len(graph.edges):,}" + f": {ways}" * bool(ways))
    for kind in KINDS:
        if (counts := tally(verdicts, kind))["total"]:
            facts.add_row(kind.title(), "{connected} of {total} connected".format(**counts))
    out.print(facts)

    table = table_of(("Cut off", "Near origin", "Why"))
    for verdict in verdicts:
        if verdict.fault:
            table.add_row(verdict.name, verdict.origin, verdict.fault)
    out.print()
    if table.rows:
        show_table(table)
    else:
        out.print("No spawn, item, flag or point is cut off.")
