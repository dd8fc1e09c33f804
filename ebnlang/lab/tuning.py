"""Tunes a network in three stages, each on seeds of its own: search, play-off and measure."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from ebnlang.lab.fixtures import Rules, Side, Stream, digest
from ebnlang.lab.intervals import Estimate, estimate
from ebnlang.lab.knobs import find_knobs, turned
from ebnlang.lab.results import Series, json_estimate
from ebnlang.lab.session import Session, Venue
from ebnlang.link.network import Network
from ebnlang.link.parameters import FIELDS
from ebnlang.source.errors import require_extra

# The last generations each send two candidates to the play-off. The best of many noisy results
# is mostly the luckiest, so the choice among them is made on new matches.
FINAL_GENERATIONS = 2


class Effort(NamedTuple):
    generations: int
    matches: int  # of each candidate, against each opponent
    held_out: int  # the same, in the play-off and again in the final measure


class Tuned(NamedTuple):
    network: Network
    is_changed: bool
    aim: str  # "score" or "team_score"
    matches: int  # that each of these rests on; all are from the held-out seeds
    before: Estimate  # the lead over the opponents
    after: Estimate
    gain: Estimate

    def to_json(self) -> dict[str, Any]:
        leads = {"before": json_estimate(self.before), "after": json_estimate(self.after)}
        counts = {"changed": self.is_changed, "matches": self.matches}
        return counts | json_estimate(self.gain, "gain") | leads


def tune(
    ours: Side,
    opponents: Sequence[Side],
    rules: Rules,
    effort: Effort,
    only: Sequence[str] = (),
    **venue: Any,
) -> Tuned:
    """Every player of our side has the one network. The keywords are the fields of a Venue."""
    require_extra("lab", "optuna", "cmaes")
    knobs = find_knobs(ours.networks[0], only)
    sides = [ours, *opponents]
    settings = {"matches": effort.matches, "only": knobs}
    with Session("tune", sides, rules, Venue(**venue), **settings) as session:
        trials = _Trials(session, ours, opponents, rules)
        finalists = _search(trials, knobs, effort, rules.seed)
        results = trials.play("Play-off", finalists, effort.held_out, Stream.PLAY_OFF)
        merits = list(map(_merit, results))
        winner = finalists[merits.index(max(merits))]  # a tie keeps the original
        before, after = trials.play(
            "Measuring on new seeds", [trials.original, winner], effort.held_out, Stream.HELD_OUT
        )
    old, new = _leads(before), _leads(after)
    gains = [
        [now - was for was, now in zip(*groups, strict=True)]
        for groups in zip(old, new, strict=True)
    ]
    found = map(estimate, (old, new, gains))
    return Tuned(winner, winner != trials.original, before[0].aim, sum(map(len, old)), *found)


class _Trials(NamedTuple):
    session: Session
    ours: Side
    opponents: Sequence[Side]
    rules: Rules

    @property
    def original(self) -> Network:
        return self.ours.networks[0]

    def play(
        self, stage: str, networks: Sequence[Network], matches: int, start: int, *place: int
    ) -> list[list[Series]]:
        """For each network, a series against each opponent. All get the same seeds."""
        schedules = [
            self.rules.schedule(side, opponent, matches, start)
            for side in map(self._side, networks)
            for opponent in self.opponents
        ]
        played, each = self.session.play(stage, schedules, *place), len(self.opponents)
        return [played[first : first + each] for first in range(0, len(played), each)]

    def _side(self, network: Network) -> Side:
        """Named by its numbers, so that no candidate is ever given another's results."""
        if network == self.original:
            return self.ours
        numbers = [
            [getattr(network.parameters, field) for field in FIELDS.values()],
            [goal.strength for goal in network.goals],
            [(sensor.true_at, sensor.false_at) for sensor in network.sensors],
        ]
        return Side.of(network, len(self.ours.networks), f"candidate {digest(numbers)}")


def _search(trials: _Trials, knobs: Sequence[str], effort: Effort, seed: int) -> list[Network]:
    """The finalists, the original first."""
    from ebnlang.lab.search import POPULATION, Search

    search = Search(knobs, seed)
    size = POPULATION * effort.matches * len(trials.opponents)
    total = size * effort.generations
    rounds = (effort.matches + 1) // 2
    leaders = []
    for generation in range(effort.generations):
        candidates = [turned(trials.original, turns) for turns in search.propose()]
        start = Stream.TRAINING + generation * rounds
        stage = f"Searching in {total:,} matches"
        results = trials.play(stage, candidates, effort.matches, start, generation * size, total)
        leaders.append(search.learn(list(map(_merit, results))))
    last = [turns for pair in reversed(leaders[-FINAL_GENERATIONS:]) for turns in pair]
    return list(dict.fromkeys([trials.original, *(turned(trials.original, t) for t in last)]))


def _leads(results: Sequence[Series]) -> list[list[float]]:
    """Grouped by seed: its matches against all the opponents are one sample."""
    pooled = Series("", "", [match for series in results for match in series.matches])
    return pooled.rounds(lambda match: match.lead(pooled.aim))


def _merit(results: Sequence[Series]) -> float:
    return round(fmean(lead for group in _leads(results) for lead in group), 9)
