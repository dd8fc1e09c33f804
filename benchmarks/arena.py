"""How many times faster than real time a whole match plays on one core, bots included.

    python -m benchmarks.arena [MAP...] --seconds 300

With no maps it plays the bundled levels. Times are CPU time, after a warm-up match.
"""

import time
from statistics import median

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run, verdict
from ebnlang.link.network import Network
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.loading import load_level
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.source.bundled import bundled_levels

TARGET_BUNDLED, TARGET_OTHERS = 100, 40  # times real time, for two bots
TARGET_CROWD = 1  # more bots must keep up with the clock


def open_match(level: Level, networks: list[Network], seed: int) -> LocalMatch:
    entrants = [Entrant(network) for network in networks]
    return LocalMatch(BuiltinGame(level, "dm", seed), entrants, standard_registry(), seed)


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
    parser = parser_for(__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP", default=list(bundled_levels()))
    parser.add_argument("--nets", nargs="+", metavar="NET", default=["veteran", "reactive"])
    parser.add_argument("--seconds", type=float, default=300.0, help="game time a match")
    parser.add_argument("--seeds", type=int, default=3, help="matches a level; the median counts")
    arguments = parser.parse_args()
    seconds, seeds = arguments.seconds, range(arguments.seeds)
    if not (seeds and seconds > 0):
        parser.error("--seconds and --seeds must be above 0")
    networks = [ebnlang.load(net) for net in arguments.nets]
    ticks = seconds * BATCHES_PER_SECOND

    print_head("Level", "Kills a match", "µs a tick", "The game's µs", "× real time", "Target")
    all_met = True
    for name in arguments.maps:
        level = load_level(name)
        whole_match(level, networks, 10, 0)
        matches = [whole_match(level, networks, seconds, seed) for seed in seeds]
        spent, kills = map(median, zip(*matches, strict=True))
        alone = median(game_alone(level, networks, seconds, seed) for seed in seeds)
        speed = seconds / spent
        target = TARGET_BUNDLED if name in bundled_levels() else TARGET_OTHERS
        target = target if len(networks) <= 2 else TARGET_CROWD
        all_met &= speed >= target
        figures = (round(figure) for figure in (1e6 * spent / ticks, 1e6 * alone / ticks, speed))
        print_row(level.name, f"{kills:g}", *figures, f"{target}: {verdict(speed >= target)}")
    return 0 if all_met else 1


if __name__ == "__main__":
    run(main)
