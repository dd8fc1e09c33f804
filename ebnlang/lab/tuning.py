"""Tunes a network in three stages, each on seeds of its own: search, play-off and measure."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from ebnlang.lab.experiment import Experiment, RunOptions
from ebnlang.lab.intervals import Estimate, estimate
from ebnlang.lab.results import Series
from ebnlang.lab.schedule import SeedRange, Setup, Side, content_digest
from ebnlang.lab.search_space import find_dimensions, network_at
from ebnlang.link.network import Network
from ebnlang.link.parameters import FIELDS
from ebnlang.source.errors import require_extra

# The last generations each send two candidates to the play-off. The best of many noisy results
# is mostly the luckiest, so the choice among them is made on new matches.
FINAL_GENERATIONS = 2


class TuningSize(NamedTuple):
    generations: int
    matches: int  # of each candidate, against each opponent
    held_out: int  # the same, in the play-off and again in the final measure


class TuningResult(NamedTuple):
    network: Network
    is_changed: bool
    objective: str  # the statistic that the leads are in
    matches: int  # behind each of the estimates, all on held-out seeds
    before: Estimate  # the lead over the opponents
    after: Estimate
    gain: Estimate

    def to_json(self) -> dict[str, Any]:
        leads = {"before": self.before.to_json(), "after": self.after.to_json()}
        counts = {"changed": self.is_changed, "matches": self.matches}
        return counts | self.gain.to_json("gain") | leads


def tune(
    ours: Side,
    opponents: Sequence[Side],
    setup: Setup,
    size: TuningSize,
    only: Sequence[str],
    options: RunOptions,
) -> TuningResult:
    """Every player of our side has the one network."""
    require_extra("lab", "cmaes")
    dimensions = find_dimensions(ours.networks[0], only)
    sides = [ours, *opponents]
    settings = {"matches": size.matches, "only": dimensions}
    with Experiment("tune", sides, setup, options, **settings) as experiment:
        evaluator = _Evaluator(experiment, ours, opponents, setup)
        finalists = _search(evaluator, dimensions, size, setup.seed)
        results = evaluator.play("Play-off", finalists, size.held_out, SeedRange.PLAY_OFF)
        fitness = list(map(_fitness, results))
        winner = finalists[fitness.index(max(fitness))]  # a tie keeps the original
        before, after = evaluator.play(
            "Measuring on new seeds",
            [evaluator.original, winner],
            size.held_out,
            SeedRange.HELD_OUT,
        )
    old, new = _leads(before), _leads(after)
    gains = [
        [now - was for was, now in zip(*groups, strict=True)]
        for groups in zip(old, new, strict=True)
    ]
    found = map(estimate, (old, new, gains))
    return TuningResult(
        winner,
        winner != evaluator.original,
        setup.game.scoring.objective,
        sum(map(len, old)),
        *found,
    )


class _Evaluator(NamedTuple):
    experiment: Experiment
    ours: Side
    opponents: Sequence[Side]
    setup: Setup

    @property
    def original(self) -> Network:
        return self.ours.networks[0]

    def play(
        self, stage: str, networks: Sequence[Network], matches: int, start: int, *progress: int
    ) -> list[list[Series]]:
        """For each network, a series against each opponent. All get the same seeds."""
        schedules = [
            self.setup.schedule(side, opponent, matches, start)
            for side in map(self._side, networks)
            for opponent in self.opponents
        ]
        played, each = self.experiment.play(stage, schedules, *progress), len(self.opponents)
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
        return Side.of(network, len(self.ours.networks), f"candidate {content_digest(numbers)}")


def _search(
    evaluator: _Evaluator, dimensions: Sequence[str], size: TuningSize, seed: int
) -> list[Network]:
    """The finalists, the original first."""
    from ebnlang.lab.search import POPULATION, Search

    search = Search(dimensions, seed)
    per_generation = POPULATION * size.matches * len(evaluator.opponents)
    total = per_generation * size.generations
    rounds = (size.matches + 1) // 2
    leaders = []
    for generation in range(size.generations):
        candidates = [network_at(evaluator.original, point) for point in search.ask()]
        start = SeedRange.TRAINING + generation * rounds
        stage = f"Searching in {total:,} matches"
        before = generation * per_generation
        results = evaluator.play(stage, candidates, size.matches, start, before, total)
        leaders.append(search.tell(list(map(_fitness, results))))
    last = [point for pair in reversed(leaders[-FINAL_GENERATIONS:]) for point in pair]
    return list(
        dict.fromkeys([evaluator.original, *(network_at(evaluator.original, p) for p in last)])
    )


def _leads(results: Sequence[Series]) -> list[list[float]]:
    """Grouped by seed: its matches against all the opponents are one sample."""
    pooled = replace(results[0], matches=[match for series in results for match in series.matches])
    return pooled.leads_by_round(pooled.scoring.objective)


def _fitness(results: Sequence[Series]) -> float:
    return round(fmean(lead for group in _leads(results) for lead in group), 9)
