"""Shows what a tournament, a tuning run and learning found."""

from collections.abc import Sequence
from itertools import chain, groupby

from rich.text import Text

from ebnlang.cli.collapsing import collapse_families
from ebnlang.cli.console import out, show_plain
from ebnlang.cli.tables import show_table, table_of
from ebnlang.lab.intervals import Estimate
from ebnlang.lab.learning import LearntEffect
from ebnlang.lab.results import Series
from ebnlang.lab.search_space import changed_numbers
from ebnlang.lab.tuning import TuningResult
from ebnlang.link.network import Network

BAR_HALF_WIDTH = 7  # characters either side of zero
FEWEST_TO_JUDGE = 10  # fewer matches may all end alike by luck, which leaves no interval at all


def show_pairs(pairs: Sequence[Series], with_means: bool = False) -> None:
    objective = pairs[0].scoring.objective
    leads = [pair.difference(objective) for pair in pairs]
    largest = max(abs(end) for lead in leads for end in lead) or 1.0
    table = table_of(("A", "B"), ("Won", "Drawn", "Lost", f"Lead in {_words(objective)} (95%)", ""))
    for pair, lead in zip(pairs, leads, strict=True):
        counts = map(str, (pair.wins, pair.draws, pair.losses))
        table.add_row(pair.a, pair.b, *counts, str(lead), _bar(lead, largest))
    show_table(table)
    if with_means:
        means = {name: mean for pair in pairs for name, mean in pair.mean_scores().items()}
        table = table_of(("Network",), ("Mean score",))
        for name, mean in means.items():
            table.add_row(name, f"{mean:,.2f}")
        out.print()
        show_table(table)
    decider = _words(pairs[0].scoring.decider)
    out.print(f"\nAll from A's side. Wins go by {decider}; the lead is per match.", style="dim")


def gain_in_words(tuned: TuningResult) -> str:
    if not tuned.is_changed:
        return "No candidate beat the original in the play-off, so nothing is changed."
    gain = tuned.gain
    verdict = "may be chance"
    if gain.is_clear and tuned.matches >= FEWEST_TO_JUDGE:
        verdict = "is an improvement" if gain.mean > 0 else "is a loss"
    return (
        f"Gain in {_words(tuned.objective)} per match: {gain}, which {verdict}. "
        f"That is from {tuned.matches:,} matches each, on seeds that tuning never used."
    )


def show_tuned(original: Network, tuned: TuningResult, has_opponents: bool) -> None:
    if tuned.is_changed:
        table = table_of(("Changed",), ("Was", "Now"))
        for what, was, now in changed_numbers(original, tuned.network):
            table.add_row(what, f"{was:g}", f"{now:g}")
        show_table(table)
        out.print()
    what = f"Lead in {_words(tuned.objective)}" if has_opponents else "Mean score"
    table = table_of(("Network",), (f"{what} (95%)",))
    rows = [("original", tuned.before)] + [("tuned", tuned.after)] * tuned.is_changed
    for name, lead in rows:
        table.add_row(name, str(lead) if has_opponents else str(lead).replace("+", ""))
    show_table(table)
    out.print("\n" + gain_in_words(tuned))


def show_learnt(network: Network, effects: Sequence[LearntEffect]) -> None:
    """Of each family, only the first member that made no attempt is shown."""
    families = {module.name: module.family for module in network.modules}
    shown, hidden = collapse_families(
        (list(own) for _, own in groupby(effects, lambda each: each.module)),
        lambda own: None if any(each.attempts for each in own) else families[own[0].module],
    )
    table = table_of(("Module", "Effect"), ("Attempts", "Was", "Now", "95% interval"))
    for each in chain(*shown):
        found = each.estimate
        table.add_row(
            each.module,
            str(each.effect),
            f"{each.attempts:,}",
            f"{each.effect.expectation:.2f}",
            f"{each.expectation:.2f}" if found else "same",
            f"{found.low:.2f} to {found.high:.2f}" if found else each.reason,
            style=None if found else "dim",
        )
    show_table(table)
    if hidden:
        show_plain(f"No attempts either: {hidden}.")


def _bar(lead: Estimate, largest: float) -> Text:
    """The interval, drawn around a line at zero."""
    axis, line, dot = "│─●" if out.encoding.startswith("utf") else "|-o"
    mean, low, high = (BAR_HALF_WIDTH + round(BAR_HALF_WIDTH * value / largest) for value in lead)
    cells = [line if low <= place <= high else " " for place in range(2 * BAR_HALF_WIDTH + 1)]
    cells[BAR_HALF_WIDTH] = axis
    cells[mean] = dot
    style = "dim" if not lead.is_clear else "green" if lead.mean > 0 else "red"
    return Text("".join(cells), style, justify="left")


def _words(field: str) -> str:
    return field.replace("_", " ")
