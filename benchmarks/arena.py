"""How many times faster than real time a whole match plays on one core, bots included.

    python -m benchmarks.arena [MAP...] --seconds 300

With no maps it plays the bundled levels. Times are CPU time, after a warm-up match.
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import median

import ebnlang
from ebnlang.agent.repertoire import Repertoire
from ebnlang.arena.builtin.game import BuiltinGame
from ebnlang.arena.game import BATCHES_PER_SECOND
from ebnlang.level.level import Level
from ebnlang.level.loading import load_level
from ebnlang.link.network import Network
from ebnlang.match.local import Entrant, LocalMatch
from ebnlang.source.errors import UserError

BUNDLED = ("courtyard", "gallery", "warren", "bastions", "crossroads")
TARGET_BUNDLED, TARGET_OTHERS = 100, 40  # times real time, for two bots


def open_match(level: Level, networks: list[Network], seed: int) -> LocalMatch:
    entrants = [Entrant(network) for network in networks]
    return LocalMatch(BuiltinGame(level, "dm", seed), entrants, Repertoire.load(None), seed)


def whole_match(
    level: Level, networks: list[Network], seconds: float, seed: int
) -> tuple[float, int]:
    """CPU seconds, setting up included, and kills."""
    started = time.process_time()
    result = open_match(level, networks, seed).play(seconds)
    return time.process_time() - started, sum(each.score.kills for each in result.players)


def game_alone(level: Level, networks: list[Network], seconds: float, seed: int) -> float:
    """CPU seconds for the same match, with the bots' commands played back from a record."""
    match, script = open_match(level, networks, seed), []

    def record(_: object) -> None:
        script.append(
            [agent.cycle.commands if agent.cycle else [] for agent in match.agents.values()]
        )

    match.play(seconds, [record])
    game = open_match(level, networks, seed).game
    started = time.process_time()
    for step in script:
        game.tick()
        for player, commands in zip(match.agents, step, strict=True):
            game.take_messages(player)
            for command in commands:
                game.obey(player, command)
    spent = time.process_time() - started
    if game.scores() != match.game.scores():
        raise RuntimeError("the played-back match went differently")
    return spent


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("maps", nargs="*", metavar="MAP", default=BUNDLED)
    parser.add_argument("--nets", nargs="+", metavar="NET", default=["veteran", "reactive"])
    parser.add_argument("--seconds", type=float, default=300.0, help="game time a match")
    parser.add_argument("--seeds", type=int, default=3, help="matches a level; the median counts")
    arguments = parser.parse_args()
    networks = [ebnlang.load(net) for net in arguments.nets]
    seconds, seeds = arguments.seconds, range(arguments.seeds)
    ticks = seconds * BATCHES_PER_SECOND

    print("| Level | Kills a match | µs a tick | The game's µs | × real time | Target |")
    print("|---|--:|--:|--:|--:|---|")
    all_met = True
    for name in arguments.maps:
        level = load_level(name)
        whole_match(level, networks, 10, 0)
        times, kills = zip(
            *(whole_match(level, networks, seconds, seed) for seed in seeds), strict=True
        )
        alone = median(game_alone(level, networks, seconds, seed) for seed in seeds)
        speed, verdict = seconds / median(times), "none"
        if len(networks) == 2:
            target = TARGET_BUNDLED if name in BUNDLED else TARGET_OTHERS
            all_met &= speed >= target
            verdict = f"{target}: {'met' if speed >= target else 'MISSED'}"
        micros = f"{1e6 * median(times) / ticks:.0f} | {1e6 * alone / ticks:.0f}"
        print(
            f"| {Path(name).stem} | {median(kills):g} | {micros} | {speed:.0f} | {verdict} |",
            flush=True,
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(f"error: {error}")
