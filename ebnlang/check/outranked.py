"""`outranked`: a wholly relevant goal's own module keeps losing to a much weaker goal's."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.findings import Finding, family_of, labels
from ebnlang.check.hunt import SHOWN
from ebnlang.check.inputs import MODEST_COST, Floats
from ebnlang.check.reader import WHOLLY
from ebnlang.check.relations import compared
from ebnlang.check.rounding import round_count
from ebnlang.check.search import Search
from ebnlang.check.sketch import Sketch
from ebnlang.check.steady import LEAST_WAIT, SteadyFault, find_steady
from ebnlang.check.trials import Flags, Play, ever
from ebnlang.engine.explain.records import number
from ebnlang.link.network import EPSILON, Expect, Goal
from ebnlang.source.wording import quote

CODE = "outranked"
MUCH_WEAKER = 0.5  # at most this part of the other's strength
# A goal that gives a module less than this part of what another does is not why that runs.
SLIGHT = 0.01


class Outranked(SteadyFault):
    generation = 96

    def __init__(
        self, search: Search, goal: int, module: int, is_lesser: Flags, reported: set[str]
    ) -> None:
        """`is_lesser` marks the modules that lead to a goal which can be much weaker."""
        super().__init__(search)
        self._goal, self._module, self._reported = goal, module, reported
        self._is_lesser = is_lesser
        network, relations = search.network, search.relations
        self._its_goal, self._its_module = network.goals[goal], network.modules[module]
        self._expectation = relations.links.expectation(self._its_module, self._its_goal.condition)
        cost = self._its_module.cost
        self._cost = cost if isinstance(cost, str) and network.parameters.reads_costs else None

    @cached_property
    def _suspects(self) -> list[int]:
        rivals = self.search.relations.rivals(self._module)
        suspects: list[int] = self.search.rng.permutation(rivals[self._is_lesser[rivals]]).tolist()
        return suspects

    def turns_due(self) -> int:
        return 2 * len(self._suspects)

    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        now.meet(self._its_goal.context)
        now.need([self._its_goal.condition.opposite])
        now.need(self.search.relations.needs[self._module])
        now.raise_goal(self._goal)
        if self._cost:
            now.need([compared(self._cost, "<=", MODEST_COST)])
        if not self._suspects:
            return
        (rival,) = self.next_turns(self._suspects, 1)
        others = [*winners, *self.search.relations.servers(self._its_goal.condition)]
        now.promote(rival, [each for each in others if each != self._module])
        for sketch in past:
            sketch.promote(rival, [self._module])

    def nearness(self, play: Play) -> Floats:
        reader, reading = self.search.reader, play.readings[-1]
        readiness = np.minimum.reduce(
            [
                reading[:, reader.relevance][:, self._goal],
                1.0 - reading[:, reader.met][:, self._goal],
                reading[:, reader.executability][:, self._module],
            ]
        )
        if self._cost:
            readiness[play.values[-1, :, self.search.inputs.columns[self._cost]] > MODEST_COST] = 0
        is_ready = readiness >= WHOLLY
        rivals = np.array(self._suspects, np.intp)
        theirs, ours = play.bids[:, rivals].max(axis=1, initial=0.0), play.bids[:, self._module]
        lead = theirs / (theirs + np.abs(ours) + 1e-300)
        nearness: Floats = np.where(is_ready, lead, readiness - 2)
        ran = ever(play.settled)
        is_served = ran[:, self.search.relations.servers(self._its_goal.condition)].any(axis=1)
        losing = np.flatnonzero(is_ready & ~is_served & (ours > 0))
        self.search.budget.spend(50_000 * len(losing))
        for row in losing.tolist():
            # To lose to a goal that is strong enough is right, and a blind alley for the search.
            nearness[row] = SHOWN if self._weak_winner(play, row) else -0.5
        return nearness

    def _weak_winner(self, play: Play, row: int) -> tuple[int, int] | None:
        """A rival and the goal that it runs for, if only much weaker goals stand in the way."""
        reader, relations = self.search.reader, self.search.relations
        reading, shares = play.readings[-1, row], play.shares(row)
        strength = reading[reader.strength]
        # An unlikely module is not meant to win on its goal's strength alone.
        limit = strength[self._goal] * min(MUCH_WEAKER, self._expectation - EPSILON)
        is_strong = strength > limit + EPSILON / 2
        is_relevant = reading[reader.importance] > 0
        if (shares[is_strong & is_relevant, self._module] < -EPSILON).any():
            return None
        rivals: NDArray[np.intp] = relations.rivals(self._module)
        rivals = rivals[ever(play.settled[:, row])[rivals]]
        owed = shares[:, rivals] * (relations.cones[:, rivals] & is_relevant[:, None])
        backs = owed > SLIGHT * owed.max(axis=0, initial=0.0)
        if not backs.any() or backs[is_strong].any():
            return None
        goal, place = np.unravel_index(owed.argmax(), owed.shape)
        return int(rivals[place]), int(goal)

    def finding(self) -> Finding | None:
        search, goal, name = self.search, self._its_goal, self._its_module.name
        if family_of(goal) in self._reported:
            return None
        self._reported.add(family_of(goal))
        history = self.shrunk()
        play = search.trials.play_one(history)
        winner = self._weak_winner(play, 0)
        assert winner
        rival, weak = search.network.modules[winner[0]], search.network.goals[winner[1]]
        strengths = play.readings[-1, 0, search.reader.strength]
        runs = np.flatnonzero(play.selected[-history.lengths[-1] :, 0, self._module])
        wait = round_count(max([LEAST_WAIT, *(runs + 2).tolist()]))
        waited = history.lasting(wait)
        evidence = search.replayer.evidence(f"{name} comes first", waited, Expect((name,), ()))
        whys, scenario = evidence or ((), None)
        message = (
            f"{quote(goal.name)}, of strength {number(strengths[self._goal])}, is outranked: "
            f"{quote(name)} keeps losing to {quote(rival.name)}, a step towards "
            f"{quote(weak.name)}, of strength {number(strengths[winner[1]])}, "
            f"{search.replayer.situation(history)}"
        )
        places = labels([(self._its_module.span, "this loses"), (rival.span, "to this")])
        return Finding(CODE, goal.name, message, goal.span, whys, scenario, _hint(search), places)


def _strengths(search: Search, goal: Goal) -> tuple[float, float]:
    """The least and the greatest that it can have."""
    own = [0.0, 1.0] if isinstance(goal.strength, str) else [goal.strength]
    moods = (dict(mood.strengths) for mood in search.network.moods)
    own += [strengths[goal.name] for strengths in moods if goal.name in strengths]
    return min(own), max(own)


def _hint(search: Search) -> str:
    parameters = search.network.parameters
    if parameters.arbitration == "priority":
        return "under `Arbitration priority` strength does not decide; give it a higher `priority`"
    if parameters.is_planned:
        return "compare their costs, expectations and harms, and see to `Commitment`"
    return "under `local` a chain forgets its goal's strength; try `Spreading planned`"


def find(search: Search) -> Iterator[Finding]:
    if search.network.parameters.arbitration == "reactive":  # it heeds no goal
        return iter(())
    network, relations, faults = search.network, search.relations, []
    ranges = np.array([_strengths(search, goal) for goal in network.goals])
    reported: set[str] = set()
    for place, goal in enumerate(network.goals):
        is_weak = ranges[:, 0] <= MUCH_WEAKER * ranges[place, 1]
        is_weak[place] = False
        is_lesser = ever(relations.cones[is_weak])
        contested = {name for name, users in relations.users.items() if is_lesser[users].any()}
        for server in relations.servers(goal.condition):
            module = network.modules[server]
            is_allowed = search.allows(goal.span, CODE) or search.allows(module.span, CODE)
            if not is_allowed and any(use.resource in contested for use in module.uses):
                faults.append(Outranked(search, place, server, is_lesser, reported))
    return find_steady(search, faults, spans=2)
