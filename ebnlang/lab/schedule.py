"""What is to be played: the sides, the game, and which seed and level each match gets."""

import hashlib
import json
from dataclasses import replace
from typing import Any, NamedTuple

from ebnlang.lab.game_interface import Game, Level
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import to_json
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError

MOST_MATCHES = 1_000_000  # of one pair, so that no range of seeds runs into the next
SEEDS_APART = 1000 * MOST_MATCHES  # so that runs with different seeds share no match
# A user's game may hand its seed to anything, so those stay within 31 bits.
SOLO_SEEDS_APART, SOLO_SEEDS = 10 * MOST_MATCHES, 2**31

MatchKey = tuple[tuple[str, str], str, int, bool]  # the sides, level, seed and swap


class Side(NamedTuple):
    name: str
    networks: tuple[Network, ...]  # one for each player

    @classmethod
    def of(cls, network: Network, size: int = 1, name: str | None = None) -> "Side":
        return cls(name or network.name, (network,) * size)

    def json_forms(self) -> list[Any]:
        """The JSON form of each network, less what has no bearing on play."""
        return [to_json(replace(each.without_tests(), name="bot")) for each in self.networks]


NOBODY = Side("", ())  # the other side of a solo game's episode; it scores 0


class ScheduledMatch(NamedTuple):
    a: Side
    b: Side
    level: Level
    seed: int
    swapped: bool  # b joins first, and so starts as a did

    def __str__(self) -> str:
        if not self.b.networks:
            return f"{self.a.name} with seed {self.seed}"
        first, second = (self.b, self.a) if self.swapped else (self.a, self.b)
        return f"{first.name} against {second.name} on {self.level.name} with seed {self.seed}"

    @property
    def key(self) -> MatchKey:
        return (self.a.name, self.b.name), self.level.name, self.seed, self.swapped

    def alone(self, side: Side) -> "ScheduledMatch":
        return self._replace(a=side, b=NOBODY)


Schedule = list[ScheduledMatch]


class Setup(NamedTuple):
    """All that a run's results depend on, beside the networks."""

    game: Game
    levels: tuple[Level, ...]
    seed: int
    scripts: Scripts

    def schedule(self, a: Side, b: Side, matches: int, start: int = 0) -> Schedule:
        """Rounds of two matches, on each level in turn. More matches only add to the end.

        A solo game has no sides to swap, so there a round is one match.
        """
        if matches > MOST_MATCHES:
            raise UserError(f"a pair can play at most {MOST_MATCHES:,} matches")
        if self.game.is_solo:
            seeds = (self.seed * SOLO_SEEDS_APART + start + index for index in range(matches))
            return [
                ScheduledMatch(a, b, self.levels[0], seed % SOLO_SEEDS, False) for seed in seeds
            ]
        rounds = (start + index // 2 for index in range(matches))
        first_seed = self.seed * SEEDS_APART
        return [
            ScheduledMatch(
                a, b, self.levels[each % len(self.levels)], first_seed + each, index % 2 == 1
            )
            for index, each in enumerate(rounds)
        ]

    def settings(self) -> dict[str, Any]:
        """As a state file holds them."""
        files = (*self.scripts.given, *self.scripts.neighbours.values())
        return self.game.settings | {
            "seed": self.seed,
            "levels": [[level.name, content_digest(level.content)] for level in self.levels],
            "scripts": [content_digest(file.source) for file in files],
        }


def content_digest(content: object) -> str:
    """Of a text file's bytes, whatever its line ends, or of anything that JSON can hold."""
    data = content if isinstance(content, bytes) else json.dumps(content, sort_keys=True).encode()
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
