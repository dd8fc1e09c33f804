"""How alike players' paths are, by D'Artagnan's measure: edit distance over the walk graph.

A path is the nodes that a living player was nearest to, in order, each once for each visit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ebnlang.shooter.common.scene import Scene
from ebnlang.shooter.common.vector import Vector

_WEIGHTS = (1.0, 1.0, 3.0)  # height counts for more, so that a node on another floor is far
_PLACES_AT_ONCE = 500
_LONGEST_STRIDE = 200  # units in one step; a longer move is a teleport or a new life


class PlayerPath(NamedTuple):
    player: str
    trace: str
    walks: list[list[int]]  # its nodes, parted where the player came to a place without walking

    @property
    def nodes(self) -> list[int]:
        return [node for node, _ in groupby(chain(*self.walks))]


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
    return [PlayerPath(names[id], trace, _walks(places[id], nodes)) for id in places]


def _walks(places: list[Vector], nodes: Sequence[Vector]) -> list[list[int]]:
    strides = enumerate(pairwise(places), 1)
    cuts = [at for at, (one, other) in strides if one.distance_to(other) > _LONGEST_STRIDE]
    return [path_through(places[a:b], nodes) for a, b in pairwise([0, *cuts, len(places)])]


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
