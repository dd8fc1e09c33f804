"""Sets a large network in lines, as words are set, where rows by depth would outgrow a screen."""

import math
from collections.abc import Sequence
from typing import Any

from ebnlang.link.graph import Link, Node
from ebnlang.viewer.graph_layout import Point

Box = dict[str, Any]

# In points. A box has its name and its number side by side.
_LETTER, _PADDING, _HEIGHT = 6.7, 52, 24
_ACROSS, _DOWN, _BELOW_GOALS = 6, 12, 22
_SHAPE = 2.1  # width over height, as of the page's panel
_LEAST_BEND = 26


def in_lines(
    goals: Sequence[Node], modules: Sequence[Node], links: Sequence[Link]
) -> tuple[dict[Node, Box], list[list[Point]]]:
    """Nodes keep their order of declaration, so a family stays together."""
    widths = {node: round(_LETTER * len(node.name)) + _PADDING for node in (*goals, *modules)}
    area = sum(width + _ACROSS for width in widths.values()) * (_HEIGHT + _DOWN)
    room = max(math.sqrt(area * _SHAPE) * 1.1, *widths.values())
    boxes: dict[Node, Box] = {}
    y = 0
    for nodes in goals, modules:
        for line in _broken(nodes, widths, room):
            x = -sum(widths[node] + _ACROSS for node in line) / 2
            for node in line:
                width = widths[node]
                place = {"x": x + width / 2, "y": y, "width": width, "height": _HEIGHT}
                boxes[node] = {"name": node.name} | place
                x += width + _ACROSS
            y += _HEIGHT + _DOWN
        y += _BELOW_GOALS
    return boxes, [_curve(boxes[link.source], boxes[link.target]) for link in links]


def _broken(nodes: Sequence[Node], widths: dict[Node, int], room: float) -> list[list[Node]]:
    lines: list[list[Node]] = []
    used = math.inf
    for node in nodes:
        if used + widths[node] > room:
            lines.append([])
            used = 0
        lines[-1].append(node)
        used += widths[node] + _ACROSS
    return lines


def _curve(source: Box, target: Box) -> list[Point]:
    """Between the edges that face each other; within one line, from below to below."""
    drop = target["y"] - source["y"]
    leaving, arriving = 1 if drop >= 0 else -1, -1 if drop > 0 else 1
    bend = max(_LEAST_BEND, abs(drop) / 3)
    start = source["y"] + leaving * _HEIGHT / 2
    end = target["y"] + arriving * (_HEIGHT / 2 + 7)  # the arrow's head takes the rest
    return [
        (source["x"], start),
        (source["x"], round(start + leaving * bend)),
        (target["x"], round(end + arriving * bend)),
        (target["x"], end),
    ]
