"""What `ebn lint` found in one network: as a table and diagnostics, or as a line of JSON."""

from collections.abc import Iterable, Iterator
from itertools import islice

from rich.cells import cell_len
from rich.text import Text

from ebnlang.cli.console import out, show_error, show_json, show_lines
from ebnlang.cli.diagnostics import show_diagnostics
from ebnlang.link.family_links import FamilyLink, FamilyLinks
from ebnlang.link.graph import CONFLICT, PREDECESSOR, RESOURCE, Link, links_of
from ebnlang.link.linker import Linked
from ebnlang.link.network import Network
from ebnlang.lint.linter import Report
from ebnlang.source.decoding import TooLargeError
from ebnlang.source.diagnostic import error, errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import counted, printable, quoted_listing

MOST_LINKS = 200  # they can number modules squared
_WIDEST_NAME = 40
_HEADINGS = ("from", "link", "to", "through", "weight", "links")
_COLOURS = {PREDECESSOR: "green", CONFLICT: "red", RESOURCE: "cyan"}


def show_report(report: Report) -> None:
    """The summary comes last, where the eye is."""
    if report.links and report.linked.network:
        show_lines([*_table(report.linked.network), Text()], out)
    show_diagnostics(report.diagnostics, out)
    show_lines([_summary(report)], out)


def show_json_report(report: Report) -> None:
    links: Iterable[Link] = report.links or ()
    line = {
        "file": report.linked.source.path,
        "link_count": len(report.links or ()),
        "unreachable_goals": report.unreachable_goals,
        "links": [
            {
                "kind": link.kind,
                "from": link.source.name,
                "to": link.target.name,
                "proposition": link.literal.proposition if link.literal else None,
            }
            for link in islice(links, MOST_LINKS)
        ],
        "diagnostics": [
            {
                "code": found.code,
                "severity": found.severity,
                "file": found.file,
                "line": found.line,
                "column": found.column,
                "message": found.message,
                "hint": found.hint,
            }
            for found in report.diagnostics
        ],
    }
    show_json(line)


def show_unreadable(net: str, failure: UserError, as_json: bool) -> None:
    if not as_json:
        show_error(str(failure))
        return
    source = Source(net, "")
    code = "too-large" if isinstance(failure, TooLargeError) else "unreadable-file"
    show_json_report(Report(Linked(source, None), (error(code, str(failure), Span(source, 0, 0)),)))


def _table(network: Network) -> Iterator[Text]:
    shown = list(islice(FamilyLinks(network), MOST_LINKS))
    rows = [_HEADINGS, *map(_row, shown, [None, *shown])]
    if all(link.size == 1 for link in shown):
        rows = [row[:-1] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            cell + " " * (width + 2 - cell_len(cell))
            for cell, width in zip(row, widths, strict=True)
        ]
        source, kind, rest = cells[0], cells[1], "".join(cells[2:]).rstrip()
        if row is rows[0]:
            yield Text(source + kind + rest, "dim")
        else:
            yield Text.assemble((source, "bold"), (kind, _COLOURS[row[1]]), rest)
    if (more := len(links_of(network)) - sum(link.size for link in shown)) > 0:
        yield Text(f"... and {counted(more, 'more link')}", "dim")


def _row(link: FamilyLink, before: FamilyLink | None) -> tuple[str, ...]:
    source, target = link.source, link.target
    start = _cut(f"goal {source.name}" if source.kind == "goal" else source.name) + source.tally
    start = "" if before and before.source is source else start
    end, size = _cut(target.name) + target.tally, f"{link.size:,}"
    return start, link.kind, end, _cut(link.through), link.weight_text, size


def _cut(name: str) -> str:
    return printable(name if len(name) <= _WIDEST_NAME else f"{name[:_WIDEST_NAME]}...")


def _summary(report: Report) -> Text:
    errors = len(errors_among(report.diagnostics))
    tallies = {"error": errors, "warning": len(report.diagnostics) - errors}
    verdict = ", ".join(counted(count, noun) for noun, count in tallies.items() if count)
    colour = "red" if errors else "yellow" if verdict else "green"
    facts = ""
    if network := report.linked.network:
        goals = counted(len(network.goals), "goal") if network.goals else "a library"
        links = counted(len(report.links or ()), "link")
        facts = f"{goals}, {counted(len(network.modules), 'module')}, {links}; "
    if report.unreachable_goals:
        facts += f"cannot reach {quoted_listing(report.unreachable_goals)}; "
    name = printable(report.linked.source.path)
    return Text.assemble((name, "bold"), f": {facts}", (verdict or "no problems", colour))
