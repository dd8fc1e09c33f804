"""ebn check: search a network for bad decisions."""

from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_json, show_note
from ebnlang.cli.options import Json, Net


def command(
    net: Net,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, help="The same seed gives the same search.")
    ] = 0,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on any finding.")] = False,
    as_json: Json = False,
) -> None:
    """Search inputs and short histories for bad decisions.

    It needs no game. It looks for a broken Rule, a module that never wins, modules that dither, a
    goal that a much weaker one outranks, and a goal that stalls. It exits with 1 on a broken Rule.

    Example: ebn check veteran
    """
    from ebnlang.check import broken_rule
    from ebnlang.check.budget import Budget
    from ebnlang.check.checker import check
    from ebnlang.cli.diagnostics import show_diagnostics
    from ebnlang.cli.findings import show_findings, summary_lines
    from ebnlang.lint.linter import warning_codes
    from ebnlang.lint.suppressions import Suppressions
    from ebnlang.loading import read_network, runnable

    announce_compiling()
    network = runnable(linked := read_network(net))
    comments = Suppressions(linked, warning_codes())
    show_diagnostics(comments.warnings)
    with progress_bar() as progress:
        report = check(network, seed, Budget(progress=progress), comments.allows)
    if as_json:
        keys = "code", "name", "message", "scenario"
        findings = [{key: getattr(each, key) for key in keys} for each in report.findings]
        show_json({"findings": findings})
        show_note("\n".join(summary_lines(report, seed)))
    else:
        show_findings(report, seed, linked.source)
    if any(strict or each.code == broken_rule.CODE for each in report.findings):
        raise typer.Exit(1)
