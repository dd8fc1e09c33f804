"""All that the parts of one search share."""

from collections.abc import Callable
from functools import cached_property
from random import Random

import numpy as np

from ebnlang.check.budget import CALL, Budget
from ebnlang.check.evidence import Replayer
from ebnlang.check.inputs import Floats, Inputs
from ebnlang.check.relations import Relations
from ebnlang.check.sketch import Sketch
from ebnlang.check.timing import Timing
from ebnlang.check.trials import Trials
from ebnlang.link.network import Literal, Network
from ebnlang.source.span import Span

# Whether a comment allows this code for the part that stands here.
Allows = Callable[[Span | None, str], bool]

# A filling with strays sets about this many inputs at random.
STRAYS = 3


class Search:
    def __init__(self, network: Network, seed: int, budget: Budget, allows: Allows) -> None:
        self.network, self.budget, self.allows = network, budget, allows
        self.random, self.rng = Random(seed), np.random.default_rng(seed)
        self.relations = Relations(network)
        self.timing = Timing(network, max(self.relations.depths.values(), default=0))
        self.inputs = Inputs(self.relations)
        self.trials = Trials(self.relations, self.inputs, budget)
        self.reader = self.trials.reader
        self.replayer = Replayer(network, self.inputs)
        self.notes: list[str] = []  # what could not be judged
        self.was_hurried = False  # the budget ran out while a finding was being shrunk

    def sketch(self) -> Sketch:
        return Sketch(self.relations, self.inputs, self.random)

    @cached_property
    def _bare(self) -> Floats:
        """Positions at which as few modules as possible are executable, and few goals matter."""
        sketch, positions = self.sketch(), self.inputs.quiet[None].copy()
        sketch.lower_other_goals()
        for needs in self.relations.needs:
            already = tuple(filter(self._is_false_by_default, needs))
            if not sketch.deny((already,)):
                sketch.deny((needs,))
        self.impose(sketch, positions)
        return positions

    def _is_false_by_default(self, literal: Literal) -> bool:
        column, _, partly = self.inputs.region(literal)
        return not partly >> int(self.inputs.quiet[column]) & 1

    def fillings(self, count: int) -> Floats:
        """Positions for what a sketch leaves open.

        The rows take turns at being the defaults, `_bare`, either with a few strays, and random.
        """
        last, size = self.inputs.last, (count, len(self.inputs.last))
        few = STRAYS / (size[1] + 2 * STRAYS)
        chance = np.resize([0, 0, few, 1, 0, few, few, 0.5], (count, 1))
        is_bare = np.resize([0, 1, 0, 0, 0, 1, 1, 0], (count, 1))
        anywhere = np.floor(self.rng.random(size) * (last + 1))
        # A truth is more often 0 or 1 than half way.
        ends = np.where(self.rng.random(size) < 0.5, 0, last)
        chosen = np.where(self.inputs.is_truth & (self.rng.random(size) < 0.7), ends, anywhere)
        self.budget.spend(15 * CALL + 50 * chosen.size)
        usual = np.where(is_bare, self._bare, self.inputs.quiet)
        return np.where(self.rng.random(size) < chance, chosen, usual)

    def impose(self, sketch: Sketch, positions: Floats) -> None:
        """Move whatever in these rows the sketch does not allow."""
        self.budget.spend(CALL * (10 + sketch.steps + len(sketch.allowed) * len(positions) / 4))
        for column, allowed in sketch.allowed.items():
            if allowed & (allowed - 1):
                places = positions[:, column].tolist()
                positions[:, column] = [self._nearby(allowed, place) for place in places]
            else:
                positions[:, column] = allowed.bit_length() - 1

    def _nearby(self, allowed: int, place: float) -> float:
        if allowed >> int(place) & 1 and (place.is_integer() or allowed >> int(place) & 2):
            return place
        start = self.random.randrange(_lowest_bit(allowed), allowed.bit_length())
        return start + _lowest_bit(allowed >> start)


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
