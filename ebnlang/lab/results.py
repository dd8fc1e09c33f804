"""What came of a match, and of a series of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ebnlang.lab.intervals import Estimate, estimate
from ebnlang.shooter.match.result import Standing

DECIMALS = 6  # in JSON: past these, machines may differ


class Tally(NamedTuple):
    """One side's match, summed over its players."""

    kills: int
    deaths: int
    hits: int
    frags: int
    captures: int
    score: float  # the thesis's
    team_score: int | None  # None in deathmatch
    modules: dict[str, int]  # cycles selected

    @classmethod
    def of(cls, players: Sequence[Standing], team_score: int | None) -> "Tally":
        def total(field: str) -> Any:
            return round(sum(getattr(each.score, field) for each in players), 1)

        modules = sum((Counter(each.modules) for each in players), Counter[str]())
        counts = {field: total(field) for field in cls._fields[:-2]}
        return cls(**counts, team_score=team_score, modules=dict(modules))

    @property
    def points(self) -> int:
        """What decides who wins."""
        return self.frags if self.team_score is None else self.team_score


class Played(NamedTuple):
    level: str
    seed: int
    swapped: bool
    a: Tally
    b: Tally

    @property
    def margin(self) -> int:
        return self.a.points - self.b.points

    def lead(self, field: str) -> float:
        return float(getattr(self.a, field) - getattr(self.b, field))


@dataclass(frozen=True)
class Series:
    """The matches of one pair, from a's point of view."""

    a: str
    b: str
    matches: list[Played]

    @property
    def wins(self) -> int:
        return sum(match.margin > 0 for match in self.matches)

    @property
    def draws(self) -> int:
        return sum(match.margin == 0 for match in self.matches)

    @property
    def losses(self) -> int:
        return sum(match.margin < 0 for match in self.matches)

    @property
    def levels(self) -> list[str]:
        return list(dict.fromkeys(match.level for match in self.matches))

    @property
    def is_team_game(self) -> bool:
        return self.matches[0].a.team_score is not None

    @property
    def aim(self) -> str:
        """The field of a Tally that a side plays for."""
        return "team_score" if self.is_team_game else "score"

    def on(self, level: str) -> "Series":
        return Series(self.a, self.b, [match for match in self.matches if match.level == level])

    def rounds(self, measure: Callable[[Played], float]) -> list[list[float]]:
        by_seed = defaultdict(list)
        for match in self.matches:
            by_seed[match.seed].append(float(measure(match)))
        return list(by_seed.values())

    def estimate(self, measure: Callable[[Played], float]) -> Estimate:
        return estimate(self.rounds(measure))

    def difference(self, field: str = "score") -> Estimate:
        return self.estimate(lambda match: match.lead(field))

    def to_json(self) -> dict[str, Any]:
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        pair = {"a": self.a, "b": self.b, "matches": len(self.matches)} | counts
        pair |= json_estimate(self.difference())
        if self.is_team_game:
            pair["team_score"] = json_estimate(self.difference("team_score"))
        return pair


def json_estimate(found: Estimate, name: str = "difference") -> dict[str, Any]:
    mean, low, high = (round(number, DECIMALS) + 0.0 for number in found)  # + 0.0: no -0.0
    return {name: mean, "ci95": [low, high]}
