"""Divides the lattice into regions, and finds the cheapest paths between their nodes.

A region is the cells within REGION_RADIUS of its middle (flat distance + difference in height) that
have a straight walk to it and back. The search is Dijkstra's, on a binary heap that the caller
allocates.
"""

import math
from typing import NamedTuple

from ebnlang.shooter.level.kernels.lattice import in_reach
from ebnlang.shooter.level.kernels.level_arrays import (
    DIRECTIONS,
    Floats,
    Ints,
    Lattice,
    as_int64,
    inner_kernel,
    kernel,
)

REGION_RADIUS = 150.0


class Links(NamedTuple):
    """Each node's edges as a linked list, so that the graph can be searched while it grows."""

    firsts: Ints  # a node's first edge, or -1
    nexts: Ints
    ends: Ints
    costs: Floats


@kernel
def divide_into_regions(
    lattice: Lattice, order: Ints, middles: Ints, distances: Floats, seen: Ints, queue: Ints
) -> None:
    """Give each cell the nearest middle with a straight walk each way, picking middles in order."""
    places = lattice.locations
    for middle in order:
        if middles[middle] >= 0:
            continue
        queue[0], seen[middle], done, count = middle, middle, 0, 1
        while done < count:
            cell = queue[done]
            done += 1
            distance = math.hypot(
                places[cell, 0] - places[middle, 0], places[cell, 1] - places[middle, 1]
            )
            distance += abs(places[cell, 2] - places[middle, 2])
            if distance > REGION_RADIUS:
                continue
            if middles[cell] < 0 or distance < distances[cell]:
                here, there = as_int64(cell), as_int64(middle)
                if not (in_reach(lattice, here, there) and in_reach(lattice, there, here)):
                    continue
                middles[cell], distances[cell] = middle, distance
            for direction in range(len(DIRECTIONS)):
                onward = lattice.walks[cell, direction]
                if onward >= 0 and seen[onward] != middle:
                    queue[count], seen[onward] = onward, middle
                    count += 1


@inner_kernel
def _push(heap: Floats, size: int, cost: float, node: float) -> None:
    while size and heap[(size - 1) // 2, 0] > cost:
        parent = (size - 1) // 2
        heap[size, 0], heap[size, 1], size = heap[parent, 0], heap[parent, 1], parent
    heap[size, 0], heap[size, 1] = cost, node


@inner_kernel
def _drop_least(heap: Floats, size: int) -> None:
    """`size` is the new one, so the entry at it is the one to move."""
    hole = 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        if child + 1 < size and heap[child + 1, 0] < heap[child, 0]:
            child += 1
        if heap[child, 0] >= heap[size, 0]:
            break
        heap[hole, 0], heap[hole, 1], hole = heap[child, 0], heap[child, 1], child
    heap[hole, 0], heap[hole, 1] = heap[size, 0], heap[size, 1]


@kernel
def search(
    links: Links, costs: Floats, parents: Ints, heap: Floats, goal: int, limit: float
) -> None:
    """Dijkstra's, from the nodes whose cost is finite, as far as the goal or the limit."""
    size = 0
    for node in range(len(costs)):
        parents[node] = -1
        if costs[node] < math.inf:
            _push(heap, as_int64(size), costs[node], float(node))
            size += 1
    while size:
        cost, node = heap[0, 0], int(heap[0, 1])
        if node == goal or cost > limit:
            return
        size -= 1
        _drop_least(heap, size)
        edge = links.firsts[node] if cost == costs[node] else -1
        while edge >= 0:
            end, total = links.ends[edge], cost + links.costs[edge]
            if total < costs[end]:
                costs[end], parents[end] = total, node
                _push(heap, as_int64(size), total, float(end))
                size += 1
            edge = links.nexts[edge]
