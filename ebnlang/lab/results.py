"""The result of a match, and the statistics of a series of them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from ebnlang.lab.game_interface import Scoring
from ebnlang.lab.intervals import Estimate, estimate

FEWEST_MATCHES = 2  # that give an interval


class MatchResult(NamedTuple):
    level: str
    seed: int
    swapped: bool
    a: Any  # the side's statistics, of the type that the game's Scoring names
    b: Any
    number: int = 0  # its place in its series' schedule

    def lead(self, field: str) -> float:
        return float(getattr(self.a, field) - getattr(self.b, field))


@dataclass(frozen=True)
class Series:
    """The matches of one pair, from a's point of view."""

    a: str
    b: str
    matches: list[MatchResult]
    scoring: Scoring

    @property
    def wins(self) -> int:
        return sum(match.lead(self.scoring.decider) > 0 for match in self.matches)

    @property
    def draws(self) -> int:
        return sum(match.lead(self.scoring.decider) == 0 for match in self.matches)

    @property
    def losses(self) -> int:
        return sum(match.lead(self.scoring.decider) < 0 for match in self.matches)

    @property
    def levels(self) -> list[str]:
        return list(dict.fromkeys(match.level for match in self.matches))

    def on(self, level: str) -> "Series":
        return replace(self, matches=[match for match in self.matches if match.level == level])

    def shared_with(self, other: "Series") -> "Series":
        """Only the matches that the other has too. Both must have had the same schedule."""
        theirs = {match.number for match in other.matches}
        return replace(self, matches=[match for match in self.matches if match.number in theirs])

    def leads_by_round(self, field: str) -> list[list[float]]:
        """The matches of a round share a seed, so together they are one sample."""
        by_seed = defaultdict(list)
        for match in self.matches:
            by_seed[match.seed].append(match.lead(field))
        return list(by_seed.values())

    def difference(self, field: str = "score") -> Estimate:
        return estimate(self.leads_by_round(field))

    def mean_scores(self) -> dict[str, float]:
        sides = {self.a: [m.a for m in self.matches], self.b: [m.b for m in self.matches]}
        return {name: fmean(stats.score for stats in played) for name, played in sides.items()}

    def to_json(self) -> dict[str, Any]:
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        pair = {"a": self.a, "b": self.b, "matches": len(self.matches)} | counts
        pair |= self.difference().to_json()
        if (objective := self.scoring.objective) != "score":
            pair[objective] = self.difference(objective).to_json()
        return pair
