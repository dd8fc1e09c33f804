"""What `ebn check` found, for a terminal."""

import shlex
from collections import Counter

from rich.text import Text

from ebnlang.check import broken_rule
from ebnlang.check.checker import Report, Situation
from ebnlang.check.findings import Finding
from ebnlang.cli.console import out, show_lines, show_plain
from ebnlang.cli.diagnostics import render
from ebnlang.cli.explanations import show_cycle, show_explanation
from ebnlang.engine.explain.records import ranked_shares
from ebnlang.source.diagnostic import Diagnostic, Severity
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import counted, printable
from ebnlang.syntax.terms import number_name

MOST_SHARES = 4  # of a module's activation; `ebn explain` has them all


def show_findings(report: Report, seed: int, source: Source) -> None:
    for finding in report.findings:
        show_finding(finding, source)
    show_plain(*summary_lines(report, seed))


def show_finding(finding: Finding, source: Source) -> None:
    severity = Severity.ERROR if finding.code == broken_rule.CODE else Severity.WARNING
    span = finding.span or Span(source, 0, 0)  # a compiled network has no places
    told = Diagnostic(finding.code, severity, finding.message, span, finding.labels, finding.hint)
    show_lines(list(render(told)), out)
    for why in finding.explanations:
        shares = ranked_shares(why)
        show_explanation(why._replace(shares=tuple(shares[:MOST_SHARES]) or why.shares))
        if lesser := shares[MOST_SHARES:]:
            show_plain(f"  Not shown: lesser shares from {counted(len(lesser), 'goal')}.")
        out.print()
    if finding.scenario:
        lines = [
            "# This fails under `ebn test` until that is mended.",
            *finding.scenario.split("\n"),
        ]
        show_lines([Text(printable(line), "cyan") for line in lines], out)
        out.print()


def show_situation(found: Situation, net: str, usual_cycles: int) -> None:
    show_plain(f"{found.module} runs {found.words}.")
    if len(found.steps) > 1:
        show_plain(*(f"  {step}" for step in found.steps))
    else:
        given = [f"{name}={number_name(value)}" for name, value in found.given.items()]
        cycles = ["--cycles", str(found.cycles)] * (found.cycles != usual_cycles)
        show_plain(f"  {shlex.join(['ebn', 'explain', net, *given, *cycles])}")
    out.print()
    own = [why for why in found.last_cycle.modules if why.module == found.module]
    show_cycle(found.last_cycle, found.cycles, own, {})


def summary_lines(report: Report, seed: int) -> list[str]:
    codes = Counter(finding.code for finding in report.findings)
    kinds = ", ".join(f"{count} {code}" for code, count in codes.items())
    found = f"{counted(len(report.findings), 'finding')}: {kinds}" if codes else "No findings"
    spent = f"{min(max(report.spent, 0.01), 1.0):.0%}"
    return [
        *report.notes,
        f"{found}.",
        f"Tried {report.histories:,} histories, {report.cycles:,} cycles in all, "
        f"with seed {seed} and {spent} of the budget.",
        "Finding nothing is no proof that nothing is there: another --seed tries other histories.",
    ]
