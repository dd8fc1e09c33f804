"""Tunes a network in three stages, each on seeds of its own: search, play-off and measure."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from ebnlang.lab.experiment import Experiment, RunOptions
from ebnlang.lab.intervals import Estimate, estimate
from ebnlang.lab.results import FEWEST_MATCHES, Series
from ebnlang.lab.schedule import MOST_MATCHES, Setup, Side, content_digest
from ebnlang.lab.search_space import find_dimensions, network_at, without_idle_decay
from ebnlang.link.network import Network
from ebnlang.link.parameters import stored
from ebnlang.source.errors import UserError, require_extra

# Where each stage's seeds start. A tournament's start at 0, and the search's have no set end.
HELD_OUT_SEEDS = MOST_MATCHES
PLAY_OFF_SEEDS = 2 * MOST_MATCHES
SEARCH_SEEDS = 3 * MOST_MATCHES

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
    original, objective = ours.networks[0], setup.game.scoring.objective
    dimensions = find_dimensions(original, only)
    settings = {"matches": size.matches, "only": dimensions}
    with Experiment("tune", [ours, *opponents], setup, options, **settings) as experiment:

        def play(
            stage: str, networks: Sequence[Network], matches: int, start: int, *progress: int
        ) -> list[Series]:
            schedules = [
                [m for other in opponents for m in setup.schedule(side, other, matches, start)]
                for side in (_candidate(ours, network) for network in networks)
            ]
            played = experiment.play(stage, schedules, *progress)
            if not any(series.matches for series in played):
                raise UserError("every match of this stage hung, so tuning cannot go on")
            return played

        finalists = _search(play, original, dimensions, size, len(opponents), setup)
        fitness = list(map(_fitness, play("Play-off", finalists, size.held_out, PLAY_OFF_SEEDS)))
        winner = finalists[fitness.index(max(fitness))]  # a tie keeps the original
        one, other = play(
            "Measuring on new seeds", [original, winner], size.held_out, HELD_OUT_SEEDS
        )
        one, other = one.shared_with(other), other.shared_with(one)
        if len(one.matches) < FEWEST_MATCHES:
            raise UserError("so many matches hung that the gain cannot be measured")
    old, new = one.leads_by_round(objective), other.leads_by_round(objective)
    gains = [
        [now - was for was, now in zip(*groups, strict=True)]
        for groups in zip(old, new, strict=True)
    ]
    estimates = map(estimate, (old, new, gains))
    winner = without_idle_decay(original, winner)
    return TuningResult(winner, winner != original, objective, sum(map(len, old)), *estimates)


def _search(
    play: Callable[..., list[Series]],
    original: Network,
    dimensions: Sequence[str],
    size: TuningSize,
    opponents: int,
    setup: Setup,
) -> list[Network]:
    """The finalists, the original first."""
    from ebnlang.lab.search import POPULATION, CmaSearch

    search = CmaSearch(dimensions, setup.seed)
    per_generation = POPULATION * size.matches * opponents
    total = per_generation * size.generations
    rounds = size.matches if setup.game.is_solo else (size.matches + 1) // 2
    leaders = []
    for generation in range(size.generations):
        candidates = [network_at(original, point) for point in search.ask()]
        start, before = SEARCH_SEEDS + generation * rounds, generation * per_generation
        stage = f"Searching in {total:,} matches"
        results = play(stage, candidates, size.matches, start, before, total)
        leaders.append(search.tell(list(map(_fitness, results))))
    last = [point for pair in reversed(leaders[-FINAL_GENERATIONS:]) for point in pair]
    return list(dict.fromkeys([original, *(network_at(original, point) for point in last)]))


def _candidate(ours: Side, network: Network) -> Side:
    """Named by its numbers, so that no candidate is ever given another's results."""
    if network == ours.networks[0]:
        return ours
    numbers: list[list[Any]] = [
        list(stored(network.parameters).values()),
        [goal.strength for goal in network.goals],
        [(sensor.true_at, sensor.false_at) for sensor in network.sensors],
    ]
    if network.parameters.is_planned:
        numbers.append([module.cost for module in network.modules])
    return Side.of(network, len(ours.networks), f"candidate {content_digest(numbers)}")


def _fitness(series: Series) -> float:
    """A candidate whose matches all hung comes last."""
    leads = [match.lead(series.scoring.objective) for match in series.matches]
    return round(fmean(leads), 9) if leads else -math.inf
