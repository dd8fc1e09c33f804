"""What is to be played: the sides, the rules, and which seed and level each match gets."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import to_json
from ebnlang.link.network import Network
from ebnlang.shooter.level.files import LevelFile, read_level_file
from ebnlang.shooter.match.games import DEFAULT_LEVELS
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError

MOST_MATCHES = 1_000_000  # of one pair, so that no stream of seeds runs into the next
SEEDS_APART = 1000 * MOST_MATCHES  # so that runs with different seeds share no match

Key = tuple[str, str, str, int, bool]  # tells a run's matches apart


class Stream(IntEnum):
    """Where each purpose's seeds start. Training comes last, as it has no set end."""

    TOURNAMENT = 0
    HELD_OUT = MOST_MATCHES
    PLAY_OFF = 2 * MOST_MATCHES
    TRAINING = 3 * MOST_MATCHES


class Side(NamedTuple):
    name: str
    networks: tuple[Network, ...]  # one for each player

    @classmethod
    def of(cls, network: Network, size: int = 1, name: str | None = None) -> "Side":
        return cls(name or network.name, (network,) * size)

    def forms(self) -> list[Any]:
        """The JSON form of each network, less what has no bearing on play."""
        return [to_json(replace(each, scenarios=(), name="bot")) for each in self.networks]


class Fixture(NamedTuple):
    a: Side
    b: Side
    level: LevelFile
    seed: int
    swapped: bool  # b joins first: it has the spawns, and the colour, that a had

    @property
    def key(self) -> Key:
        return self.a.name, self.b.name, self.level.name, self.seed, self.swapped


@dataclass(frozen=True)
class Rules:
    levels: tuple[LevelFile, ...]
    mode: str
    seconds: float
    seed: int
    scripts: Scripts

    @classmethod
    def read(
        cls,
        levels: Sequence[str] = (),
        mode: str = "dm",
        seconds: float = 60.0,
        seed: int = 0,
        scripts: Iterable[Path | str] = (),
    ) -> "Rules":
        """With no levels: every bundled one for deathmatch, and a team game's own."""
        levels = levels or (list(bundled_levels()) if mode == "dm" else [DEFAULT_LEVELS[mode]])
        return cls(
            tuple(map(read_level_file, levels)), mode, float(seconds), seed, Scripts.read(scripts)
        )

    def schedule(self, a: Side, b: Side, matches: int, start: int) -> list[Fixture]:
        """Rounds of two matches, on each level in turn. More matches only add to the end."""
        if matches > MOST_MATCHES:
            raise UserError(f"a pair can play at most {MOST_MATCHES:,} matches")
        rounds = (start + index // 2 for index in range(matches))
        first_seed = self.seed * SEEDS_APART
        return [
            Fixture(a, b, self.levels[each % len(self.levels)], first_seed + each, index % 2 == 1)
            for index, each in enumerate(rounds)
        ]

    def settings(self) -> dict[str, Any]:
        """All that a result depends on, beside the networks."""
        files = (*self.scripts.given, *self.scripts.neighbours.values())
        return {
            "mode": self.mode,
            "seconds": self.seconds,
            "seed": self.seed,
            "levels": [[level.name, digest(level.content)] for level in self.levels],
            "scripts": [digest(file.source) for file in files],
        }


def digest(content: object) -> str:
    """Of a text file's bytes, whatever its line ends, or of anything that JSON can hold."""
    data = content if isinstance(content, bytes) else json.dumps(content, sort_keys=True).encode()
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
