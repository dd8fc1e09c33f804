"""Searches over a map. A place is an index into the flattened map, so a step is an addition.

They compile in a second or two. numba's cache would save that, but fails if a file is damaged.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

MARGIN = 4  # round the world's 64 by 64, so that no view or search needs to check its bounds
SIDE = 64 + 2 * MARGIN
STEPS = (-SIDE, SIDE, -1, 1)
FAR = 1000  # the distance to what cannot be reached

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


def apart(a: int, b: int) -> int:
    return abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE)


@njit
def flood(costs: Numbers, exposed: Mask, start: int) -> tuple[Numbers, Numbers, Numbers]:
    """For each place: its distance, the first step there, and the exposed tiles on the way.

    This is Dial's algorithm. A place of cost 0 can be walked up to, but not through.
    """
    distances = np.full(len(costs), FAR)
    first_steps, exposures = np.zeros(len(costs), np.int64), np.zeros(len(costs), np.int64)
    heads, links = np.full(FAR, -1), np.full(len(costs), -1)
    distances[start], exposures[start], heads[0] = 0, exposed[start], start
    for distance in range(FAR):
        place = heads[distance]
        while place >= 0:
            for step in STEPS:
                to = place + step
                total = distance + max(costs[to], 1)
                if total < distances[to]:
                    distances[to] = total
                    first_steps[to] = first_steps[place] or step
                    exposures[to] = exposures[place] + exposed[to]
                    if costs[to]:
                        links[to], heads[total] = heads[total], to
            place = links[place]
    return distances, first_steps, exposures


@njit
def nearest_of_each(kinds: NDArray[np.uint8], count: int, distances: Numbers) -> Numbers:
    """The nearest place of each kind. Where there is none it is 0, which is out of reach."""
    places = np.zeros(count, np.int64)
    for place, kind in enumerate(kinds):
        if distances[place] < distances[places[kind]]:
            places[kind] = place
    return places


@njit
def best_den(
    costs: Numbers, distances: Numbers, walls: Mask, water: Mask, start: int, facing: int
) -> tuple[int, int, int]:
    """The steps to finish the nearest den, its door, and the step that leads in.

    A den is two tiles deep, since one can face the door only by walking toward it.
    """
    best = (FAR, 0, 0)
    for door in range(len(costs)):
        if not costs[door] or distances[door] > best[0] + 2:
            continue
        for step in STEPS:
            front, back, side = door + step, door + 2 * step, SIDE + 1 - abs(step)
            if not (costs[front] and costs[back] and walls[back + step]):
                continue
            if not (walls[front - side] and walls[front + side]):
                continue
            if not (walls[back - side] and walls[back + side]):
                continue
            if start == front:
                left = 1 if facing == -step else costs[back] + 2
            elif start == back:
                left = costs[front] + 1
            else:
                left = distances[door] + costs[front] + costs[back] + 2
            if not (water[back + step] or water[back - side] or water[back + side]):
                left += 12 * (start != front and start != back)  # water is worth a detour
            if left < best[0]:
                best = (left, door, step)
    return best


@njit
def sum_in_view(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each place, the sum of the values that can be seen from it."""
    columns, sums = np.zeros(len(values)), np.zeros(len(values))
    for place in range(3, len(values) - 3):
        for dy in range(-3, 4):
            columns[place] += values[place + dy]
    for place in range(4 * SIDE, len(values) - 4 * SIDE):
        for dx in range(-4, 5):
            sums[place] += columns[place + dx * SIDE]
    return sums
