"""A network as the replay page draws it: an outline, from goals on the left to their chains.

Each module stands after the goal or module through which the surest chain reaches it. The page
measures the text, so a place here is only a row and a column.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx

from ebnlang.link.graph import PREDECESSOR, RESOURCE, LinkGraph, Node, links_of, module_node
from ebnlang.link.network import Goal, Network

# Links can number modules squared. Past this many, the page has only those of the outline.
MOST_LINKS_KEPT = 1500
_HOP = 0.1  # so that of two chains that are about as sure, the shorter is taken
_UNSERVING_COLUMNS = 3

_Place = tuple[int, int]  # row and column


def _node_numbers(network: Network) -> dict[Node, int]:
    """As the page names them: modules count up from 0, and goals down from -1."""
    goals = {Node("goal", goal.name): ~place for place, goal in enumerate(network.goals)}
    return goals | {module_node(each.name): place for place, each in enumerate(network.modules)}


def drawing_of(network: Network, earlier: Iterable[Network] = ()) -> dict[str, Any]:
    """Nodes keep their places from the first earlier network that differs only in its numbers."""
    graph, numbers = links_of(network), _node_numbers(network)
    goals = [node for node in numbers if node.kind == "goal"]
    shape = _shape(network)
    model = next((links_of(each) for each in earlier if _shape(each) == shape), graph)
    parents = _parents(model, goals)
    places = dict(_places(model, list(numbers), parents))
    if len(graph) <= MOST_LINKS_KEPT:
        links = [(each.source, each.target, each.kind, str(each.literal)) for each in graph]
    else:
        links = [(source, end, PREDECESSOR, need.name) for end, (source, need) in parents.items()]
    return {
        "goals": [
            _goal(network, goal) | {"place": places[node]}
            for node, goal in zip(goals, network.goals, strict=True)
        ],
        "modules": [
            {
                "name": module.name,
                "uses": [use.resource for use in module.uses],
                "place": places[node := module_node(module.name)],
                "parent": numbers[parents[node][0]] if node in parents else None,
            }
            for module in network.modules
        ],
        "links": [
            (numbers[source], numbers[target], kind, literal)
            for source, target, kind, literal in links
            if kind != RESOURCE
        ],
        "resources": [resource.name for resource in network.resources],
        "propositions": network.read_propositions,
        "moods": [mood.name for mood in network.moods],
        "sensors": [(sensor.name, sensor.measure) for sensor in network.sensors]
        + [(name, each.measure) for name, each in network.comparisons.items()],
        "isPlanned": network.parameters.is_planned,
        "takesMinimum": network.parameters.logic == "minimum",
    }


def _shape(network: Network) -> object:
    return _node_numbers(network), set(links_of(network).exciting.edges)


def _goal(network: Network, goal: Goal) -> dict[str, Any]:
    return {
        "name": goal.name,
        "condition": (goal.condition.proposition, goal.condition.negated),
        "strength": goal.strength,
        "context": [[(each.proposition, each.negated) for each in both] for both in goal.context],
        "moods": [
            (place, strength)
            for place, mood in enumerate(network.moods)
            for name, strength in mood.strengths
            if name == goal.name
        ],
    }


def _parents(graph: LinkGraph, goals: list[Node]) -> dict[Node, tuple[Node, Node]]:
    """For each module that a goal can excite: the link's source, and the literal between them."""

    def doubt(_: Node, end: Node, edge: dict[str, float]) -> float | None:
        if end.kind == "resource":
            return None
        return _HOP - math.log(edge["weight"]) if end.kind == "module" else 0.0

    # The paths are not asked for, since in a long chain they would cost modules squared.
    root = Node("root", "")
    rooted: nx.DiGraph[Node] = nx.DiGraph(graph.exciting)
    rooted.add_edges_from((root, goal) for goal in goals)
    before, _ = nx.dijkstra_predecessor_and_distance(rooted, root, weight=doubt)
    needs = {node: sources[0] for node, sources in before.items() if node.kind == "module"}
    return {node: (before[need][0], need) for node, need in needs.items()}


def _places(
    graph: LinkGraph, nodes: list[Node], parents: dict[Node, tuple[Node, Node]]
) -> Iterator[tuple[Node, _Place]]:
    """A node's first child is in its row. Modules that serve no goal come last."""
    children = defaultdict(list)
    for node in nodes:
        if node in parents:
            children[parents[node][0]].append(node)
    goals = [node for node in nodes if node.kind == "goal"]
    waiting = [(goal, 0) for goal in reversed(_in_order(graph, goals, parents))]
    row = 0
    while waiting:
        node, column = waiting.pop()
        yield node, (row, column)
        waiting += [(child, column + 1) for child in reversed(children[node])]
        row += not children[node]
    unserving = [node for node in nodes if node.kind == "module" and node not in parents]
    for count, node in enumerate(unserving):
        down, across = divmod(count, _UNSERVING_COLUMNS)
        yield node, (row + down, 1 + across)


def _in_order(
    graph: LinkGraph, goals: list[Node], parents: dict[Node, tuple[Node, Node]]
) -> list[Node]:
    """As declared, but one whose modules all stand after other goals follows one of those."""
    declared = {goal: place for place, goal in enumerate(goals)}
    with_children = {source for source, _ in parents.values()}

    def rank(goal: Node) -> tuple[int, bool]:
        if goal in with_children:
            return declared[goal], False
        served = (link.target for link in graph.leaving(goal) if link.kind == PREDECESSOR)
        others = (parents[module][0] for module in served if module in parents)
        return declared[next((other for other in others if other in declared), goal)], True

    return sorted(goals, key=rank)
