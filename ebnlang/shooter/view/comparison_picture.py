"""The players' paths on small plans of the level, over the table of their distances, as SVG."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

from ebnlang.shooter.match.comparison import Comparison
from ebnlang.shooter.match.path_distance import PlayerPath
from ebnlang.shooter.view.floor_plan import INK, FloorPlan, svg_text
from ebnlang.source.wording import counted

_SIDE, _MARGIN, _ROW, _CELL, _NAMES = 300, 14, 24, 46, 300  # pixels
_COLUMNS = 3
_LONGEST_NAME = 36  # letters that fit over a plan
_PATH, _NEAR = "#c2410c", "#2563eb"
_PAGE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}"
  font-family="sans-serif" font-size="14" fill="{ink}" fill-rule="evenodd">
<title>{title}</title><defs><g id="level">{level}</g></defs>
<rect width="100%" height="100%" fill="white"/>
<text x="{margin}" y="28" font-size="20" font-weight="bold">{title}</text>
{drawing}
</svg>
"""


def picture_of(comparison: Comparison) -> str:
    plan = FloorPlan(comparison.floors, comparison.nodes, _SIDE, _MARGIN)
    count = len(comparison.paths)
    columns = min(count, _COLUMNS)
    drawing = []
    for place, path in enumerate(comparison.paths):
        row, column = divmod(place, columns)
        x, y = column * (_SIDE + 2 * _MARGIN), 2 * _ROW + row * (plan.height + _ROW) + _MARGIN
        walks = [plan.on_page([comparison.nodes[node] for node in walk]) for walk in path.walks]
        drawing.append(f'<g transform="translate({x} {y:.0f})">{_walk(place, path, walks)}</g>')
    top = 3 * _ROW + math.ceil(count / columns) * (plan.height + _ROW)
    drawing += [f'<g transform="translate({_MARGIN} {top:.0f})">', *_table(comparison), "</g>"]
    return _PAGE.format(
        width=max(columns * (_SIDE + 2 * _MARGIN), _NAMES + count * _CELL + 2 * _MARGIN),
        height=top + (count + 1) * _ROW + _MARGIN,
        ink=INK,
        margin=_MARGIN,
        title=f"Paths on {svg_text(comparison.level)}",
        level="".join(plan.floor_shapes()),
        drawing="\n".join(drawing),
    )


def _name(place: int, path: PlayerPath) -> str:
    name = f"{place + 1}. {path.player} ({PurePath(path.trace).name})"
    return svg_text(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}...")


def _walk(place: int, path: PlayerPath, walks: list[list[str]]) -> str:
    """Each step is a faint line of its own, so that a way walked often is darker."""
    steps = "".join(
        f'<path d="M{one} {other}"/>' for walk in walks for one, other in pairwise(walk)
    )
    return (
        f'<text x="{_MARGIN}" y="4">{_name(place, path)}</text><use href="#level"/>'
        f'<g stroke="{_PATH}" stroke-opacity=".55" stroke-width="2">{steps}</g>'
        f'<circle transform="translate({walks[0][0]})" r="4" fill="white" stroke="{INK}"/>'
    )


def _table(comparison: Comparison) -> Iterator[str]:
    yield '<text font-size="12">Edit distance: 0 and darkest is the same path</text>'
    for row, path in enumerate(comparison.paths):
        y = (row + 1) * _ROW
        yield f'<text x="{_NAMES + (row + 0.5) * _CELL}" text-anchor="middle">{row + 1}</text>'
        yield f'<text y="{y}">{_name(row, path)}</text>'
        for column, (edits, share) in enumerate(comparison.distances[row]):
            yield (
                f'<g transform="translate({_NAMES + column * _CELL} {y})">'
                f"<title>{counted(edits, 'edit')}</title>"
                f'<rect y="-17" width="{_CELL - 1}" height="{_ROW - 1}" fill="{_NEAR}" '
                f'fill-opacity="{0.04 + 0.6 * (1 - share):.2f}"/>'
                f'<text x="{_CELL / 2}" text-anchor="middle">{share:.2f}</text></g>'
            )
