"""CMA-ES over the knobs, a generation at a time. The same seed and results give the same search."""

from collections.abc import Sequence
from statistics import fmean

import optuna
from optuna.distributions import BaseDistribution, FloatDistribution

Turns = dict[str, float]

# Fixed, so that results do not depend on how many workers there are.
POPULATION = 12


class Search:
    def __init__(self, knobs: Sequence[str], seed: int) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._space: dict[str, BaseDistribution] = {k: FloatDistribution(-1, 1) for k in knobs}
        sampler = optuna.samplers.CmaEsSampler(seed=seed % 2**32, popsize=POPULATION)
        self._study = optuna.create_study(direction="maximize", sampler=sampler)
        self._trials: list[optuna.Trial] = []
        # Optuna learns the space from a finished trial. It is of no generation, so its value is
        # never used; the search starts from the middle, which is the network as it stands.
        middle = dict.fromkeys(knobs, 0.0)
        self._study.add_trial(
            optuna.trial.create_trial(params=middle, distributions=self._space, value=0.0)
        )

    def propose(self) -> list[Turns]:
        self._trials = [self._study.ask(self._space) for _ in range(POPULATION)]
        return [trial.params for trial in self._trials]

    def learn(self, merits: Sequence[float]) -> tuple[Turns, Turns]:
        """Takes a merit for each proposal. Gives the best, and the middle of the better half."""
        for trial, merit in zip(self._trials, merits, strict=True):
            self._study.tell(trial, merit)
        order = sorted(range(POPULATION), key=lambda index: -merits[index])
        better = [self._trials[index].params for index in order[: POPULATION // 2]]
        return better[0], {knob: fmean(each[knob] for each in better) for knob in self._space}
