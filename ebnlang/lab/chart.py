"""A tournament's chart: each pair's lead with its interval, level by level, and who won."""

import logging
import warnings
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ebnlang.lab.game_interface import Scoring
from ebnlang.lab.results import FEWEST_MATCHES, Series
from ebnlang.source.errors import UserError, require_extra
from ebnlang.source.files import write_whole
from ebnlang.source.wording import listing, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = (".svg", ".png", ".pdf")
# Past this many pairs, rows for each level would bury the totals.
MOST_PAIRS_BY_LEVEL = 3
FEWEST_ON_A_LEVEL = 8  # the interval of fewer matches is so wide that it squashes the others
ROW_INCHES = 0.3
PAIR_GAP = 0.6  # in rows
LEAST_LABELLED = 0.08  # the share of a bar that has room for its number

# Blue and orange stay apart for colour-blind readers.
AHEAD, BEHIND, UNCLEAR, DRAWN = "#1f66b0", "#c8560a", "#666666", "#d9d9d9"
# Names are not TeX; and the same results give the same file.
STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "ebnlang", "svg.fonttype": "none"}
UNDATED = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def check_chart(path: Path) -> None:
    require_extra("lab", "matplotlib")
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"cannot draw {path}: a chart is a {listing(SUFFIXES, 'or')} file")


def write_chart(path: Path, pairs: Sequence[Series], warn: Callable[[str], None]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    levels, matches = len(pairs[0].levels), len(pairs[0].matches)
    by_level = len(pairs) <= MOST_PAIRS_BY_LEVEL and 1 < levels <= matches / FEWEST_ON_A_LEVEL
    rows: list[tuple[float, str, Series, bool]] = []
    for number, pair in enumerate(pairs):
        parts = [(printable(f"{pair.a} against {pair.b}"), pair, True)]
        parts += [(printable(level), pair.on(level), False) for level in pair.levels if by_level]
        parts = [part for part in parts if len(part[1].matches) >= FEWEST_MATCHES]  # some hung
        start = len(rows) + number * PAIR_GAP * by_level
        rows += [(start + index, *part) for index, part in enumerate(parts)]

    families, lacking = _fonts_for("".join(row[1] for row in rows))
    if lacking and path.suffix.lower() != ".svg":  # whose viewer draws the text
        warn(f"no font here has {listing(lacking)}, so {path} shows boxes: an .svg needs no font")

    with rc_context(STYLE | {"font.family": families}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((10, 1.3 + ROW_INCHES * (rows[-1][0] + 1)), layout="constrained")
        leads, records = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        for height, _, series, is_total in rows:
            _draw_lead(leads, height, series, is_total)
            _draw_record(records, height, series, is_total)
        leads.set_yticks([row[0] for row in rows], [row[1] for row in rows])
        for label, (*_, is_total) in zip(leads.get_yticklabels(), rows, strict=True):
            label.set_fontweight("bold" if is_total else "normal")
        leads.set_ylim(rows[-1][0] + 0.7, -0.7)
        _label(leads, records, pairs[0].scoring)
        suffix, picture = path.suffix.lower(), BytesIO()
        figure.savefig(picture, format=suffix[1:], dpi=130, metadata=UNDATED.get(suffix))
    write_whole(path, picture.getvalue())


def _fonts_for(text: str) -> tuple[list[str], list[str]]:
    """The usual font and any installed ones that the text needs; and the characters in none."""
    from matplotlib import rcParams
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    def lacking_in(family: str, characters: Sequence[str]) -> list[str]:
        font = get_font(findfont(FontProperties(family=[family])))
        return [each for each in characters if not font.get_char_index(ord(each))]

    # A font of one weight is used for bold too, which needs no remark.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    families = list(rcParams["font.family"])
    lacking = lacking_in(families[0], list(dict.fromkeys(text)))
    # The "Last Resort" font has a box for every character.
    for family in sorted(n for n in fontManager.get_font_names() if "Last Resort" not in n):
        if lacking and (rest := lacking_in(family, lacking)) != lacking:
            families, lacking = [*families, family], rest
    return families, lacking


def _draw_lead(axes: "Axes", height: float, series: Series, is_total: bool) -> None:
    lead = series.difference(series.scoring.objective)
    colour = UNCLEAR if not lead.is_clear else AHEAD if lead.mean > 0 else BEHIND
    axes.hlines(height, lead.low, lead.high, colour, linewidth=2.5 if is_total else 1)
    axes.plot(lead.mean, height, "o", color=colour, markersize=8 if is_total else 4)


def _draw_record(axes: "Axes", height: float, series: Series, is_total: bool) -> None:
    left = 0.0
    for count, colour in ((series.wins, AHEAD), (series.draws, DRAWN), (series.losses, BEHIND)):
        share = count / len(series.matches)
        axes.barh(height, share, 0.85 if is_total else 0.6, left, color=colour)
        if share >= LEAST_LABELLED:
            ink = "black" if colour == DRAWN else "white"
            axes.text(left + share / 2, height, str(count), c=ink, size=8, ha="center", va="center")
        left += share


def _label(leads: "Axes", records: "Axes", scoring: Scoring) -> None:
    leads.axvline(0, color="black", linewidth=0.8, zorder=1)
    leads.grid(axis="x", color="#eeeeee")
    leads.set_axisbelow(True)
    leads.set_title("Lead of the first side, with its 95% interval", loc="left", size=11)
    leads.set_xlabel(f"Difference in {scoring.objective.replace('_', ' ')} per match")
    records.set_title("Wins, draws and losses", loc="left", size=11)
    records.set_xlabel(f"Matches, by {scoring.decider.replace('_', ' ')}")
    records.set_xlim(0, 1)
    records.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    for axes in (leads, records):
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
