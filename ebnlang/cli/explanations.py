"""Explanations and the results of scenarios, for a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap

from rich.cells import cell_len, set_cell_size
from rich.padding import Padding
from rich.text import Text

from ebnlang.cli.collapsing import collapse_families
from ebnlang.cli.console import out, show_lines
from ebnlang.cli.diagnostics import render
from ebnlang.engine.explain.records import (
    LEAST_WRITTEN,
    CycleExplanation,
    Explanation,
    Verdict,
    number,
)
from ebnlang.engine.scenarios import Failure
from ebnlang.link.network import Scenario
from ebnlang.source.diagnostic import error
from ebnlang.source.wording import printable


def show_cycle(
    cycle: CycleExplanation,
    count: int,
    modules: Sequence[Explanation],
    families: Mapping[str, str | None],
) -> None:
    """Of each module's family, only the first that is not executable is shown."""
    shown, hidden = collapse_families(
        modules,
        lambda why: families.get(why.module) if why.verdict is Verdict.NOT_EXECUTABLE else None,
    )
    _show(f"Cycle {count}: {cycle.summary}", "bold")
    truths = [n if _is_comparison(n) else _valued(n, t) for n, t in cycle.truths.items() if t]
    importance, moods = ([*starmap(_valued, d.items())] for d in (cycle.importance, cycle.moods))
    for title, values in ("True", truths), ("Importance", importance), ("Moods", moods):
        if values:
            _show(f"{title}: {', '.join(values)}")
    out.print()
    show_lines(list(_table(shown)), out)
    if hidden:
        _show(f"Not executable either: {hidden}.", "dim")
    for why in shown:
        out.print()
        show_explanation(why)


def show_explanation(why: Explanation) -> None:
    headline, *details = str(why).split("\n")
    _show(headline, "bold green" if why.selected else "bold")
    for line in details:
        _show(line)


def show_plans(lines: Iterable[str]) -> None:
    out.print()
    for line in lines:
        _show(line, "" if line.startswith(" ") else "bold")


def show_scenario(net: str, scenario: Scenario, failure: Failure | None) -> None:
    mark = ("FAIL", "bold red") if failure else ("ok  ", "green")
    show_lines([Text.assemble(mark, printable(f" {net}: {scenario.name}"))], out)
    if failure:
        show_lines(list(_place(failure)), out)
        _show(failure.summary)
        for why in failure.surprises:
            show_explanation(why)
        out.print()


def _place(failure: Failure) -> Iterator[Text]:
    if failure.expectation.span is None:  # a compiled network has no source to show
        yield Text(str(failure), "bold")
    else:
        yield from render(error("scenario-failed", str(failure), failure.expectation.span))


def _show(line: str, style: str = "") -> None:
    """On a terminal, a long line wraps under its own indent. Elsewhere it stays one line."""
    if out.is_terminal:
        indent = len(line) - len(line.lstrip())
        out.print(Padding(Text(_shown(line.lstrip()), style), (0, 0, 0, indent), expand=False))
    else:
        show_lines([Text(printable(line), style)], out)


def _shown(text: str) -> str:
    return printable(text).encode(out.encoding, "replace").decode(out.encoding)


def _is_comparison(name: str) -> bool:
    return "<" in name or ">" in name


def _valued(name: str, value: float) -> str:
    """After a comparison, a bare number would run into the one before."""
    return f"{name} ({number(value)})" if _is_comparison(name) else f"{name} {number(value)}"


def _cell(value: float, why: Explanation) -> str:
    """Under `planned`, the worth of a long way counts however small it is."""
    return (
        f"{value:.0e}" if why.planned and 0 < abs(value) < LEAST_WRITTEN else f"{value + 0.0:.3f}"
    )


def _table(modules: Sequence[Explanation]) -> Iterator[Text]:
    """Plain lines, since on a narrow terminal a rich table would cut names and numbers short."""
    rows = [["Module", "Activation", "Executability", "Value", "Threshold", "Outcome"]]
    for why in modules:
        values = why.activation, why.executability, why.value, why.threshold
        rows.append([printable(why.module), *(_cell(each, why) for each in values), why.verdict])
    first, *widths, _ = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    styles = ["bold", *("green" if why.selected else "" for why in modules)]
    for (name, *numbers, outcome), style in zip(rows, styles, strict=True):
        cells = set_cell_size(name, first), *map(str.rjust, numbers, widths), outcome
        yield Text(" ".join(cells), style)
