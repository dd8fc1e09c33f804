"""The order in which planned spreading visits the modules. Nothing here imports numba."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import networkx as nx

from ebnlang.link.graph import LinkGraph, Node


class Stretch(NamedTuple):
    modules: list[str]
    loops: bool  # its modules need one another, so one visit may not settle it


def stretches(links: LinkGraph) -> Iterator[Stretch]:
    """Every module comes after those that it needs, unless they share a loop."""
    graph = links.exciting
    goals = [node for node in graph if node.kind == "goal"]

    def onward(node: Node) -> list[Node]:
        """The first goal leads to the others. `bfs_layers` would take them in no fixed order."""
        return [*graph[node], *(goals if node == goals[0] else ())]

    edges = nx.generic_bfs_edges(graph, goals[0], onward)
    from_goals = (node for _, node in edges)
    place = {node: number for number, node in enumerate(dict.fromkeys([*from_goals, *graph]))}
    found = []
    # Activation flows from a module to what it needs, and networkx gives the far end first.
    for component in nx.strongly_connected_components(graph):
        modules = [node for node in component if node.kind == "module"]
        if len(modules) > 1:
            modules = _toward(min(component, key=place.__getitem__), graph, component)
        if modules:
            found.append(Stretch([node.name for node in modules], len(modules) > 1))
    for loops, group in groupby(found, lambda stretch: stretch.loops):
        if loops:
            yield from group
        else:
            yield Stretch([name for stretch in group for name in stretch.modules], False)


def _toward(root: Node, graph: Any, component: set[Node]) -> list[Node]:
    """A loop's modules, the farthest from `root` first.

    A sweep each way then settles a corridor or a tree, in whatever order it was declared.
    """
    edges = nx.generic_bfs_edges(
        graph, root, lambda node: filter(component.__contains__, graph[node])
    )
    reached = [root, *(node for _, node in edges)]
    return [node for node in reversed(reached) if node.kind == "module"]
