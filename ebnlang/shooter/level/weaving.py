"""Weaves the walk graph from a survey.

Each region of the lattice has a node. Joining the nodes of regions that touch triangulates every
surface; gates, triggers and the level's places add the rest. No edge goes in unplayed.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from ebnlang.shooter.common.body import HALF_HEIGHT, NEAR_CRUMB
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.draft import Draft
from ebnlang.shooter.level.graph import Graph, Stop
from ebnlang.shooter.level.kernels.layout import (
    CENTRE,
    HALF_SPAN,
    IS_PAD,
    SPACING,
    Floats,
    Geometry,
    Ints,
    Triple,
    triple,
)
from ebnlang.shooter.level.kernels.search import REGION_RADIUS
from ebnlang.shooter.level.proving import Proof, Prover
from ebnlang.shooter.level.survey import Survey
from ebnlang.source.progress import Progress

_GATES_TRIED = 4  # between two regions
_SLIGHT_GAIN = 400.0  # a second way through a trigger must save more than this
_NODES_TRIED = 24  # round a place

_Task = tuple[int, int, Ints]  # a node; another, or a trigger; and the rows that might join them


def graph_of(geometry: Geometry, survey: Survey, places: list[Vector], progress: Progress) -> Graph:
    """The places are its first nodes."""
    weaver = _Weaver(geometry, survey, places)
    borders = weaver.borders()
    for stage, tasks, join in (
        ("Joining the floors", borders, weaver.join_straight),
        ("Going round corners", borders, weaver.join_by_gate),
        ("Trying teleporters and pads", weaver.entrances(), weaver.join_by_trigger),
        (
            "Trying jumps, drops and lifts",
            weaver.between_regions(survey.gates),
            weaver.join_by_gate,
        ),
    ):
        for done, task in enumerate(tasks):
            progress(stage, done, len(tasks))
            join(*task)
    for place in range(len(places)):
        weaver.join_place(place, len(places))
    return weaver.draft.graph()


class _Weaver:
    def __init__(self, geometry: Geometry, survey: Survey, places: list[Vector]) -> None:
        self._geometry, self._survey, self._lattice = geometry, survey, survey.lattice
        self._prover = Prover(geometry, survey.lattice)
        self.draft = Draft(survey.lattice, places)
        self._middles = np.array([stop.location for stop in self.draft.stops])

    def borders(self) -> list[_Task]:
        cells, directions = np.nonzero(self._lattice.walks >= 0)
        return self.between_regions(
            np.column_stack([cells, self._lattice.walks[cells, directions]])
        )

    def between_regions(self, pairs: Ints) -> list[_Task]:
        """Pairs of cells by their regions; the shortest and roomiest come first."""
        regions = self.draft.regions
        pairs = pairs[regions[pairs[:, 0]] != regions[pairs[:, 1]]]
        near, far = self._lattice.locations[pairs.T, :2]
        start, end = self._middles[regions[pairs.T], :2]
        way_round = np.hypot(*(start - near).T) + np.hypot(*(end - far).T)
        room = SPACING * self._lattice.clearance[pairs].sum(axis=1)
        return _grouped(regions[pairs], pairs, np.hypot(*(near - far).T) + way_round / 4 - room)

    def entrances(self) -> list[_Task]:
        cells, triggers = self._survey.entrances.T
        centres = self._geometry.triggers[triggers, CENTRE : CENTRE + 3]
        distances = np.linalg.norm(self._lattice.locations[cells] - centres, axis=1)
        return _grouped(np.column_stack([self.draft.regions[cells], triggers]), cells, distances)

    def join_straight(self, start: int, end: int, _: Ints) -> None:
        if proof := self._prover.walk(self.draft.stops[start], self.draft.stops[end]):
            self.draft.join([start, end], [proof])

    def join_by_gate(self, start: int, end: int, gates: Ints) -> None:
        draft = self.draft
        if draft.serves(start, end):
            return
        options = []
        for between in self._ways_through(gates):
            proofs = self._legs([draft.stops[start], *between, draft.stops[end]])
            if proofs:
                options.append((sum(proof.cost for proof in proofs), between, proofs))
                if not any(proof.misses for proof in proofs):
                    break
        if options:
            _, between, proofs = min(options)
            draft.join([start, *map(draft.node_for, between), end], proofs)

    def _ways_through(self, gates: Ints) -> Iterator[list[Stop]]:
        yield []
        for gate in gates[:: math.ceil(len(gates) / _GATES_TRIED)]:
            near, far = map(self.draft.stop_at, gate)
            yield from ([near], [far], [near, far])

    def _legs(self, stops: list[Stop]) -> list[Proof] | None:
        proofs = []
        for start, end in pairwise(stops):
            if (proof := self._prover.leg(start, end)) is None:
                return None
            proofs.append(proof)
        return proofs

    def join_by_trigger(self, start: int, trigger: int, cells: Ints) -> None:
        draft, landings = self.draft, self._survey.exits[trigger]
        for end in dict.fromkeys(draft.regions[landings].tolist()):
            if self._geometry.triggers[trigger, IS_PAD] and draft.serves(start, end):
                continue
            landing = draft.stop_at(landings[draft.regions[landings] == end][0])
            for near, far in product(
                (draft.stops[start], draft.stop_at(cells[0])), (draft.stops[end], landing)
            ):
                aim = self._aim_at(trigger, Vector(*near.location))
                ride = self._prover.ride(near.location, aim, far.location)
                before = ride and self._prover.leg(draft.stops[start], near)
                after = before and self._prover.leg(far, draft.stops[end])
                if ride and before and after:
                    legs = [before, *ride, after]
                    if not draft.serves(start, end, _SLIGHT_GAIN + sum(leg.cost for leg in legs)):
                        draft.join([start, *map(draft.node_for, (near, Stop(aim), far)), end], legs)
                    break

    def _aim_at(self, trigger: int, start: Vector) -> Triple:
        """A bot turns away just before a crumb, so a teleporter's crumb lies beyond its middle."""
        row = self._geometry.triggers[trigger]
        centre = Vector(*row[CENTRE : CENTRE + 3])
        x, y, _ = centre + (centre - start).flat.unit * (0 if row[IS_PAD] else NEAR_CRUMB)
        height = start.z
        if abs(start.z - centre.z) >= row[HALF_SPAN] + HALF_HEIGHT - 1:
            height = centre.z + row[HALF_SPAN] * (start.z > centre.z) + HALF_HEIGHT / 2
        return triple(np.round((x, y, height), 2))

    def join_place(self, place: int, places: int) -> None:
        """To the regions round it, and failing those, to other places."""
        draft = self.draft
        distances = np.linalg.norm(self._middles - self._middles[place], axis=1)
        distances[:places] *= 2
        for node in np.argsort(distances)[1 : _NODES_TRIED + 1].tolist():
            for start, end in ((place, node), (node, place)):
                ends = draft.stops[start], draft.stops[end]
                proof = distances[node] < 2 * REGION_RADIUS and self._prover.walk(*ends)
                if proof or (not draft.serves(start, end) and (proof := self._prover.leg(*ends))):
                    draft.join([start, end], [proof])


def _grouped(keys: Ints, rows: Ints, badness: Floats) -> list[_Task]:
    """The rows of each pair of keys, best first; and the pairs in the order of their best."""
    order = np.lexsort((badness, keys[:, 1], keys[:, 0]))
    firsts = np.flatnonzero(np.diff(keys[order], axis=0, prepend=-1).any(axis=1))
    groups = sorted(np.split(order, firsts)[1:], key=lambda group: badness[group[0]])
    return [(int(keys[group[0], 0]), int(keys[group[0], 1]), rows[group]) for group in groups]
