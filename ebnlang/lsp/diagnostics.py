"""The errors and warnings to show in each file, gathered from every network that it is part of."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import networkx as nx
from lsprotocol import types

from ebnlang.lint.linter import Report
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.positions import Positions
from ebnlang.lsp.project import Project
from ebnlang.source.bundled import is_bundled
from ebnlang.source.diagnostic import Diagnostic, Label, Severity, error, errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import counted, quote

MOST_SHOWN = 500  # in one file: more slow the editor down, and nobody reads them
_MOST_RELATED = 10
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}


class Problem(NamedTuple):
    found: Diagnostic
    importer: Path | None = None  # set if the file alone does not have this problem


def problems(project: Project) -> dict[Path, list[Problem]]:
    """For the open files, those that import them, and all that any of these import."""
    opened = list(project.documents.buffers)
    reports = project.reports(opened)
    project.keep_only(set(reports))
    by_file: dict[Path, dict[object, Problem]] = defaultdict(dict)
    # An imported file has fewer paths than its importer, so its own report comes first.
    for root, report in sorted(reports.items(), key=lambda pair: len(pair[1].linked.paths)):
        by_source: dict[Source, list[Diagnostic]] = defaultdict(list)
        for found in (*report.diagnostics, *_at_imports(report)):
            by_source[found.span.source].append(found)
        for source, its_own in by_source.items():
            key = key_of(source)
            importer = root if key != root and (key in reports or is_bundled(key)) else None
            for found in its_own:
                same = found.code, found.span.start, found.message
                by_file[key].setdefault(same, Problem(found, importer))
    for key in opened:
        try:
            project.report(key)
        except UserError as failure:
            span = Span(Source(str(key), ""), 0, 0)
            by_file[key][None] = Problem(error("unreadable-file", str(failure), span))
    return {key: _most_pressing(list(found.values())) for key, found in by_file.items()}


def shown(problem: Problem, positions: Positions) -> types.Diagnostic:
    found, importer = problem
    message = found.message + (f" (as imported by {quote(importer.name)})" if importer else "")
    return types.Diagnostic(
        range=positions.range(found.span),
        message=f"{message}\nhint: {found.hint}" if found.hint else message,
        severity=_SEVERITIES[found.severity],
        code=found.code or None,
        source="ebn",
        related_information=[
            types.DiagnosticRelatedInformation(positions.location(span), text)
            for span, text in found.labels
        ],
    )


def _most_pressing(found: list[Problem]) -> list[Problem]:
    errors_first = sorted(found, key=lambda each: each.found.severity is Severity.WARNING)
    return sorted(errors_first[:MOST_SHOWN], key=lambda each: each.found.span.start)


def _at_imports(report: Report) -> Iterator[Diagnostic]:
    """Marks each Import that brings in an error, or a warning in a file that nobody would open."""
    linked = report.linked
    elsewhere: dict[Source, list[Diagnostic]] = defaultdict(list)
    for found in report.diagnostics:
        if found.span.source is not linked.source:
            elsewhere[found.span.source].append(found)
    if not elsewhere:
        return
    root = key_of(linked.source)
    edges = [(key_of(span.source), path) for span, path in linked.targets.items()]
    graph: nx.DiGraph[Path] = nx.DiGraph([edge for edge in edges if root not in edge])
    for span, path in linked.targets.items():
        if span.source is not linked.source:
            continue
        below = {path, *(nx.descendants(graph, path) if path in graph else ())}
        brought: list[Diagnostic] = []
        for source in [source for source in elsewhere if key_of(source) in below]:
            its_own = elsewhere.pop(source)
            brought += its_own if is_bundled(key_of(source)) else errors_among(its_own)
        if worst := errors_among(brought) or brought:
            first = worst[0]
            message = (
                f"this brings in {counted(len(worst), first.severity)}: "
                f"{Path(first.file).name}:{first.line}: {first.message}"
            )
            labels = tuple(Label(each.span, each.message) for each in worst[:_MOST_RELATED])
            yield Diagnostic("", first.severity, message, span, labels)
