"""A network as the replay page draws it: boxes and curves, placed by Graphviz."""

import math
from collections.abc import Iterable
from typing import Any

from ebnlang.link.graph import RESOURCE, Link, Node, links_of
from ebnlang.link.network import Network
from ebnlang.viewer.graph_layout import (
    MOST_LINKS_DRAWN,
    Attributes,
    Point,
    in_rows,
    key,
    points,
    rows_of,
)
from ebnlang.viewer.line_layout import in_lines

_POINTS_PER_INCH = 72
_LETTER, _PADDING, _NARROWEST, _HEIGHT = 7.4, 24, 84, 40  # in points, for the page's 13-point font
_GAP = 12
# Rows past either of these could not be read on a laptop's screen without scrolling.
_WIDEST_ROW, _MOST_ROWS = 1300, 8

# Each node's box, and each link's curve.
_Places = tuple[dict[Node, dict[str, Any]], list[list[Point]]]


class Drawing:
    """`data` is for the page; `link_numbers` has each link's index in it, by `_identity`."""

    def __init__(
        self, network: Network, earlier: Iterable["Drawing"] = (), must_fit: bool = False
    ) -> None:
        """Reuses the places of an earlier drawing with the same nodes and links, so none moves."""
        goals = [Node("goal", goal.name) for goal in network.goals]
        modules = [Node("module", module.name) for module in network.modules]
        every_link = links_of(network)
        is_crowded = len(every_link) + len(modules) > MOST_LINKS_DRAWN
        links = [] if is_crowded else [link for link in every_link if link.kind != RESOURCE]
        self.link_numbers = {_identity(link): number for number, link in enumerate(links)}
        is_in_lines = must_fit and _is_too_large(goals + modules, links)
        self._shape: object = goals, modules, self.link_numbers, is_in_lines
        self._places: _Places
        if same := next((each for each in earlier if each._shape == self._shape), None):
            self._places = same._places
        elif is_in_lines:
            self._places = in_lines(goals, modules, links)
        elif is_crowded:
            self._places = _in_a_grid(goals, modules), []
        else:
            self._places = _placed(goals + modules, links)
        boxes, curves = self._places
        self.data: dict[str, Any] = {
            "goals": [boxes[node] for node in goals],
            "modules": [
                boxes[node] | {"uses": [use.resource for use in module.uses]}
                for node, module in zip(modules, network.modules, strict=True)
            ],
            "links": [
                {"kind": link.kind, "about": _about(link), "curve": curve}
                for link, curve in zip(links, curves, strict=True)
            ],
            "linksLeftOut": is_crowded,
            "resources": [resource.name for resource in network.resources],
            "sensors": [(sensor.name, sensor.measure) for sensor in network.sensors]
            + [(name, each.measure) for name, each in network.comparisons.items()],
        }
        if is_in_lines:
            self.data["isInLines"] = True
            place = {node: index for index, node in enumerate(modules)}  # a goal has none
            for link, drawn in zip(links, self.data["links"], strict=True):
                drawn["ends"] = place.get(link.source), place.get(link.target)


def _is_too_large(nodes: list[Node], links: list[Link]) -> bool:
    rows = rows_of(nodes, links)
    is_wide = any(sum(_width(node) + _GAP for node in row) > _WIDEST_ROW for row in rows)
    return is_wide or len(rows) > _MOST_ROWS


def _identity(link: Link) -> tuple[str | None, ...]:
    """A link as an explanation's share names it, where a goal as the source is None."""
    source = link.source.name if link.source.kind == "module" else None
    return source, link.target.name, str(link.literal), link.kind


def _about(link: Link) -> str:
    return f"{link.source.name} needs {link.literal}: a {link.kind} link to {link.target.name}"


def _width(node: Node) -> float:
    return max(_NARROWEST, round(_LETTER * len(node.name)) + _PADDING)


def _box(node: Node, x: float, y: float) -> dict[str, Any]:
    return {"name": node.name, "x": x, "y": y, "width": _width(node), "height": _HEIGHT}


def _placed(nodes: list[Node], links: list[Link]) -> _Places:
    """The page's y runs downwards. A curve is a chain of cubic Béziers, from source to target."""
    shape: Attributes = {"shape": "box", "label": "", "height": _HEIGHT / _POINTS_PER_INCH}
    sized = {node: {**shape, "width": _width(node) / _POINTS_PER_INCH} for node in nodes}
    graph = in_rows(
        sized, [(link, {"arrowsize": 0.7}) for link in links], nodesep=0.14, ranksep=0.4
    )
    graph.layout("dot")

    def flipped(part: Any) -> list[Point]:
        return [(x, -y) for x, y in points(part.attr["pos"])]

    boxes = {node: _box(node, *flipped(graph.get_node(key(node)))[0]) for node in nodes}
    curves = {
        int(edge.name): flipped(edge)[:: -1 if edge.attr["dir"] == "back" else 1]
        for edge in graph.edges_iter()
    }
    return boxes, [curves[number] for number in range(len(links))]


def _in_a_grid(goals: list[Node], modules: list[Node]) -> dict[Node, dict[str, Any]]:
    across, down = max(map(_width, goals + modules)) + _GAP, _HEIGHT + _GAP
    columns = math.ceil(math.sqrt(2 * len(goals + modules) * down / across))
    first_module = math.ceil(len(goals) / columns) * columns
    places = [*enumerate(goals), *enumerate(modules, first_module)]
    return {node: _box(node, at % columns * across, at // columns * down) for at, node in places}
