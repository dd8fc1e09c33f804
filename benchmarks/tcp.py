"""One bot, and then a full arena of them, each in its own process, over loopback in real time.

    python -m benchmarks.tcp --seconds 600

A batch is lost if the arena made it and the bot did not act on it, even because a newer one had
come. The time runs from just before the arena encodes a batch until the bot has sent its commands,
on the clock that all processes share. Memory is compared with what it was a tenth of the way in.
"""

import multiprocessing
import statistics
import time
from array import array
from typing import Any, NamedTuple

import psutil

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run, verdict
from ebnlang.shooter.arena.tcp.server import DIALECTS, Server
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.open_game import open_game

LONGEST_ANSWER_MS = 5.0  # at the 99th percentile, for one bot
MOST_GROWTH_MB = 5.0
LONGEST_SOLO_SECONDS = 120.0  # 2,400 batches are enough for a 99th percentile
STAMPS = 256  # batches whose times are kept for each bot


class Report(NamedTuple):
    batches: int
    growth: float  # MB
    milliseconds: Any = ()
    pace: float = 0.0  # game seconds in a second


class StampedGame:
    """A game that notes, in shared memory, when it hands over each batch. Names are numbers."""

    def __init__(self, game: Any, stamps: Any) -> None:
        self._game, self._stamps, self.batches = game, stamps, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def take_messages(self, player: str) -> list[m.Message]:
        messages = self._game.take_messages(player)
        if messages and isinstance(end := messages[-1], m.End):
            self.batches += 1
            bot = int(self._game.scores()[player].name)
            self._stamps[place_of(bot, end)] = time.monotonic()
        return messages


class Memory:
    def __init__(self, seconds: float) -> None:
        self._settled_at, self._settled = seconds / 10, 0

    def note(self, game_time: float) -> None:
        if not self._settled and game_time >= self._settled_at:
            self._settled = psutil.Process().memory_info().rss

    def growth(self) -> float:
        return (psutil.Process().memory_info().rss - self._settled) / 1e6


def place_of(bot: int, end: m.End) -> int:
    return bot * STAMPS + round(end.time * BATCHES_PER_SECOND) % STAMPS


def serve(arguments: Any, seconds: float, stamps: Any, port: Any, ready: Any, reports: Any) -> None:
    game, memory = StampedGame(open_game(level=arguments.map), stamps), Memory(seconds)
    game.tick()
    with Server(game, port=0, dialect=arguments.dialect) as server:
        port.value = server.address.port
        ready.wait()
        start = end = time.monotonic()

        def after_tick() -> None:
            nonlocal end
            end = time.monotonic()
            memory.note(game.time)

        server.serve(seconds, after_tick)
    reports.put(Report(game.batches, memory.growth(), pace=seconds / (end - start)))


def play(
    bot: int, arguments: Any, seconds: float, stamps: Any, port: Any, ready: Any, reports: Any
) -> None:
    network, registry = ebnlang.load(arguments.net), standard_registry()
    ebnlang.Mind(network).step({})  # loads the kernel
    agent, memory, milliseconds = BotAgent(network, registry, bot), Memory(seconds), array("f")
    ready.wait()
    with Client("127.0.0.1", port.value, str(bot)) as client:
        messages: list[m.Message] = []
        while m.GameOver() not in messages:
            messages = client.receive()
            client.send(agent.react(messages))
            answered = time.monotonic()
            for end in (message for message in messages if isinstance(message, m.End)):
                milliseconds.append(1000 * (answered - stamps[place_of(bot, end)]))
                memory.note(end.time)
    reports.put(Report(len(milliseconds), memory.growth(), milliseconds))


def measure(arguments: Any, bots: int, seconds: float) -> bool:
    """Prints a row, and gives whether it is within the limits."""
    stamps, port = multiprocessing.RawArray("d", bots * STAMPS), multiprocessing.RawValue("i")
    shared = arguments, seconds, stamps, port, multiprocessing.Barrier(bots + 1)
    from_arena, from_bots = multiprocessing.Queue(), multiprocessing.Queue()
    jobs = [(serve, (*shared, from_arena))]
    jobs += [(play, (bot, *shared, from_bots)) for bot in range(bots)]
    for job, arguments in jobs:
        multiprocessing.Process(target=job, args=arguments, daemon=True).start()
    arena = from_arena.get(timeout=2 * seconds + 300)
    players = [from_bots.get(timeout=60) for _ in range(bots)]

    lost = arena.batches - sum(player.batches for player in players)
    times = [each for player in players for each in player.milliseconds]
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    growth = max(player.growth for player in players)
    is_quick = bots > 1 or slow < LONGEST_ANSWER_MS
    is_met = not lost and max(growth, arena.growth) < MOST_GROWTH_MB and is_quick
    print_row(
        *(bots, f"{seconds:g}", f"{arena.pace:.3f}", f"{lost} of {arena.batches:,}"),
        *(f"{arena.growth:+.1f}", f"{growth:+.1f}", f"{median:.2f}", f"{slow:.2f}"),
        verdict(is_met),
    )
    return is_met


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=600.0)
    parser.add_argument("--bots", type=int, default=16)
    parser.add_argument("--dialect", choices=DIALECTS, default="ut99")
    parser.add_argument("--net", default="veteran")
    parser.add_argument("--map", default="courtyard")
    arguments = parser.parse_args()
    if arguments.seconds < 5:
        parser.error("--seconds must be at least 5, since joining takes one")

    # Kernels are compiled here, once, and not in each process while the clock runs.
    entrants = [Entrant(ebnlang.load(arguments.net))] * 2
    LocalMatch(open_game(level=arguments.map), entrants, standard_registry()).play(5)
    print(
        f"{arguments.net} on {arguments.map}, in {arguments.dialect}. Limits: no batch lost, "
        f"{MOST_GROWTH_MB:g} MB of growth, and {LONGEST_ANSWER_MS:g} ms at p99 for one bot.\n"
    )
    print_head(
        *("Bots", "Seconds", "Game seconds a second", "Batches lost", "Arena's growth, MB"),
        *("A bot's growth, MB", "END to commands, median ms", "p99 ms", "Limits"),
    )
    alone = measure(arguments, 1, min(arguments.seconds, LONGEST_SOLO_SECONDS))
    return int(not (measure(arguments, arguments.bots, arguments.seconds) and alone))


if __name__ == "__main__":
    run(main)
