"""Lays a network out in rows with Graphviz: goals on top, then modules, then resources."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, pairwise
from random import Random

import networkx as nx
from pygraphviz import AGraph

from ebnlang.link.graph import PREDECESSOR, RESOURCE, Link, Node

Attributes = Mapping[str, object]
Lines = Sequence[tuple[Link, Attributes]]

# Past this many, links are straight lines, and Graphviz spends less effort on placing nodes.
MOST_LINKS_ROUTED = 300
# `dot` adds a node for each row that a link passes. A chain whose modules share a resource has
# rows squared of those, and 250,000 crash it.
MOST_ROWS_PASSED = 2500
# Graphviz's result depends on the order of the links, so the tidiest of several is kept.
MOST_ATTEMPTS = 12
_ATTEMPTS_BUDGET = 50_000  # an attempt costs about the square of the number of links

_RANKS = {"goal": "source", "module": "same", "resource": "sink"}
_QUICK_SETTINGS = {"splines": "line", "nslimit": 1, "nslimit1": 1, "mclimit": 0.1}
_RESOURCE_LINK_IMPORTANCE = 0.1


def render_graph(
    nodes: Mapping[Node, Attributes], lines: Lines, form: str, style: Attributes
) -> bytes:
    """The bytes of a file in the form svg, png or dot."""
    rows = _rows_of(nodes, [link for link, _ in lines])
    depth = _depths(rows)
    rows_passed = [max(abs(depth[link.target] - depth[link.source]) - 1, 0) for link, _ in lines]
    is_too_deep = sum(rows_passed) > MOST_ROWS_PASSED
    if is_too_deep and form != "dot":
        graph = _placed_by_short_links(nodes, rows, lines, rows_passed, style)
        return bytes(graph.draw(format=form))
    if is_too_deep or len(lines) > MOST_LINKS_ROUTED:
        graph = _graph(nodes, rows, lines, range(len(lines)), {**style, **_QUICK_SETTINGS})
    else:
        graph = _graph(nodes, rows, lines, _tidiest_order(nodes, rows, lines, style), style)
    if form == "dot":
        return str(graph.string()).encode()
    return bytes(graph.draw(format=form, prog="dot"))


def _tidiest_order(
    nodes: Mapping[Node, Attributes], rows: list[list[Node]], lines: Lines, style: Attributes
) -> list[int]:
    order, random = list(range(len(lines))), Random(0)
    attempts = min(MOST_ATTEMPTS, _ATTEMPTS_BUDGET // (len(lines) + 1) ** 2)
    if attempts < 2 or len(nodes) > MOST_LINKS_ROUTED:
        return order
    orders = [random.sample(order, len(order)) for _ in range(attempts)]
    return min(
        orders, key=lambda each: _link_length(_graph(nodes, rows, lines, each, style), lines)
    )


def _placed_by_short_links(
    nodes: Mapping[Node, Attributes],
    rows: list[list[Node]],
    lines: Lines,
    rows_passed: Sequence[int],
    style: Attributes,
) -> AGraph:
    """The links between adjacent rows place the nodes. The longer ones are added afterwards."""
    short = [index for index, count in enumerate(rows_passed) if not count]
    graph = _graph(nodes, rows, lines, short, {**style, **_QUICK_SETTINGS})
    for above, below in pairwise(rows):  # a row that only long links reach keeps its place
        graph.add_edge(_id_of(above[0]), _id_of(below[0]), style="invis", weight=0)
    graph.layout("dot")
    for link, attributes in compress(lines, rows_passed):
        graph.add_edge(_id_of(link.source), _id_of(link.target), **attributes)
    graph.graph_attr["outputorder"] = "edgesfirst"  # they pass behind the boxes
    return graph


def _id_of(node: Node) -> str:
    return f"{node.kind} {node.name}"


def _points(position: str) -> list[tuple[float, float]]:
    """The points of a laid-out curve, without those that mark an arrow's tip."""
    pairs = (each.split(",") for each in position.split() if each[0] not in "se")
    return [(float(x), float(y)) for x, y in pairs]


def _graph(
    nodes: Mapping[Node, Attributes],
    rows: list[list[Node]],
    lines: Lines,
    order: Iterable[int],
    style: Attributes,
) -> AGraph:
    """Ready for `dot`, with the lines that `order` lists. An edge's key is its line's index."""
    graph = AGraph(directed=True, strict=False, **style)
    depth = _depths(rows)
    for index in order:
        link, attributes = lines[index]
        drop = depth[link.target] - depth[link.source]
        # A high weight keeps predecessor links between adjacent rows straight.
        is_chain = link.kind == PREDECESSOR and drop == 1
        placing: dict[str, object] = {"weight": 8 if is_chain else 1, "minlen": abs(drop)}
        ends = _id_of(link.source), _id_of(link.target)
        if drop < 0:  # reversed, or Graphviz would move its target below its source
            ends, placing = ends[::-1], placing | {"dir": "back"}
        graph.add_edge(*ends, key=str(index), **placing, **attributes)
    for node, attributes in nodes.items():
        graph.add_node(_id_of(node), **attributes)
    for row in rows:
        # Given its nodes at once, a subgraph would search all the edges for each row.
        graph.add_subgraph(rank=_RANKS[row[0].kind]).add_nodes_from(map(_id_of, row))
    return graph


def _link_length(graph: AGraph, lines: Lines) -> float:
    """The total length of the laid-out links, weighted by their strength."""
    graph.layout("dot")
    total = 0.0
    for edge in graph.edges_iter():
        link, _ = lines[int(edge.name)]
        importance = _RESOURCE_LINK_IMPORTANCE if link.kind == RESOURCE else link.weight
        total += importance * sum(math.dist(*ends) for ends in pairwise(_points(edge.attr["pos"])))
    return total


def _rows_of(nodes: Iterable[Node], links: Sequence[Link]) -> list[list[Node]]:
    by_kind: dict[str, list[Node]] = {kind: [] for kind in _RANKS}
    for node in nodes:
        by_kind[node.kind].append(node)
    goals, modules, resources = by_kind.values()
    flow: nx.DiGraph[Node] = nx.DiGraph()
    flow.add_nodes_from(goals)
    flow.add_edges_from((link.source, link.target) for link in links if link.kind == PREDECESSOR)
    rows = list(nx.bfs_layers(flow, goals))
    depth = _depths(rows)
    if len(links) <= MOST_LINKS_ROUTED:
        rows = _topological_rows(flow, depth)
    rows += [[module for module in modules if module not in depth], resources]
    return [row for row in rows if row]


def _topological_rows(flow: "nx.DiGraph[Node]", depth: Mapping[Node, int]) -> list[list[Node]]:
    """Each module goes below all that excite it, ignoring links that would close a loop."""
    loopless: nx.DiGraph[Node] = nx.DiGraph()
    loopless.add_nodes_from(depth)
    served = [(source, target) for source, target in flow.edges if source in depth]
    for source, target in sorted(served, key=lambda ends: depth[ends[0]] - depth[ends[1]]):
        if not nx.has_path(loopless, target, source):
            loopless.add_edge(source, target)
    rows = list(nx.topological_generations(loopless))
    # The last modules of the chains are the agent's fallbacks, and share the bottom row.
    ends = [node for node in loopless if depth[node] > 1 and not loopless.out_degree(node)]
    rows = [[node for node in row if node not in ends] for row in rows]
    rows[-1] += ends
    return rows


def _depths(rows: Iterable[Iterable[Node]]) -> dict[Node, int]:
    return {node: index for index, row in enumerate(rows) for node in row}
