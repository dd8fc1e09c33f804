"""The order in which planned spreading visits the modules. Nothing here imports numba."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import networkx as nx

from ebnlang.link.graph import LinkGraph


class Stretch(NamedTuple):
    modules: list[str]
    loops: bool  # its modules need one another, so one visit may not settle it


def stretches(links: LinkGraph) -> Iterator[Stretch]:
    """Every module comes after those that it needs, unless they share a loop.

    Within a loop, modules are in order of their distance from one of them. A sweep each way then
    settles a corridor or a tree, in whatever order it was declared.
    """
    graph = links.exciting
    place = {node: number for number, node in enumerate(graph)}
    found = []
    # Activation flows from a module to what it needs, and networkx gives the far end first.
    for component in nx.strongly_connected_components(graph):
        modules = [node for node in component if node.kind == "module"]
        if len(modules) > 1:
            root = min(modules, key=place.__getitem__)

            def inside(node: object, component: set[object] = component) -> Iterator[object]:
                return (each for each in graph.pred[node] if each in component)

            reached = (node for _, node in nx.generic_bfs_edges(graph, root, inside))
            modules = [root, *(node for node in reached if node.kind == "module")]
        if modules:
            found.append(Stretch([node.name for node in modules], len(modules) > 1))
    for loops, group in groupby(found, lambda stretch: stretch.loops):
        if loops:
            yield from group
        else:
            yield Stretch([name for stretch in group for name in stretch.modules], False)
