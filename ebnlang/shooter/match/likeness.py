"""How alike players' paths are, by D'Artagnan's measure: edit distance over the walk graph.

A path is the nodes that a living player was nearest to, in order, each once for each visit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ebnlang.shooter.common.scene import Scene
from ebnlang.shooter.common.vector import Vector

_WEIGHTS = (1.0, 1.0, 3.0)  # height counts for more, so that a node on another floor is far
_PLACES_AT_ONCE = 500


class PlayerPath(NamedTuple):
    player: str
    trace: str
    nodes: list[int]


class Distance(NamedTuple):
    edits: int  # nodes to insert, delete or replace
    share: float  # of the longer path: 0 for the same path, and 1 for two with nothing in common


def paths_in(trace: str, scenes: Iterable[Scene], nodes: Sequence[Vector]) -> list[PlayerPath]:
    places, names = defaultdict(list), {}
    for scene in scenes:
        for player in scene.players:
            # On a server the others' health is unknown, and they are seen only now and then.
            if player.health > 0:
                places[player.id].append(player.location)
                names[player.id] = player.name
    return [PlayerPath(names[id], trace, path_through(places[id], nodes)) for id in places]


def path_through(places: Sequence[Vector], nodes: Sequence[Vector]) -> list[int]:
    points, graph = np.array(places) * _WEIGHTS, np.array(nodes) * _WEIGHTS
    squares = (graph**2).sum(axis=1)
    nearest: list[int] = []
    for start in range(0, len(points), _PLACES_AT_ONCE):
        # |p - n|² is |n|² - 2 p·n, plus a term that is the same for every node.
        some = points[start : start + _PLACES_AT_ONCE]
        nearest += (squares - 2 * some @ graph.T).argmin(axis=1).tolist()
    return [node for node, _ in groupby(nearest)]


def distance(one: Sequence[int], other: Sequence[int]) -> Distance:
    edits = Levenshtein.distance(one, other)
    return Distance(edits, edits / max(len(one), len(other)))
