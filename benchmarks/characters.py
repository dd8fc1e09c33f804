"""How the characters differ in play, each against `reactive`.

    python -m benchmarks.characters [NET...] --matches 60

The veteran and the hothead get two more rows, for when they are calm and under long fire.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from statistics import mean

import ebnlang
from benchmarks.script import parser_for, print_table, run
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.measures.body import recent_damage, time_under_fire
from ebnlang.shooter.bot.measures.enemy import enemy_unseen_for
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.shooter.match.open_game import open_game

CHARACTERS = ("veteran", "novice", "coward", "samurai", "berserker", "hothead")
SPLIT_BY_FIRE = ("veteran", "hothead")
LEVELS = ("courtyard", "gallery", "warren")
SECONDS = 60
HIT_LATELY = 20.0  # of recent damage
FORGOTTEN = 2.5  # seconds out of sight: the foot of EnemyInSight
CALM, LONG_FIRE = 1.0, 2.0  # seconds under fire: the foot and the middle of UnderLongFire
LEAVING = {"GoAwayFromEnemy", "GetReachableMedKit", "GoToMedKitInSight", "GoToKnownMedKit"}
CYCLES_A_MINUTE = 60 * BATCHES_PER_SECOND

# Each column is the mean of its samples, times a scale.
COLUMNS = {
    "Fighting distance": (1, ".0f"),
    "Hammer blows": (1, ".0%"),
    "Dodging when hit": (1, ".0%"),
    "Dodging an unseen enemy": (1, ".0%"),
    "Leaving in a fight": (1, ".0%"),
    "Health on leaving": (1, ".0f"),
    "Changes a minute": (CYCLES_A_MINUTE, ".0f"),
}
Samples = dict[str, list[float]]


def samples_of_cycle(
    agent: BotAgent, now: set[str], before: set[str]
) -> Iterator[tuple[str, float]]:
    bot = agent.bot
    for event in bot.events:
        if event.kind == "hit":
            yield "Hammer blows", event.what == "impact"
    if bot.enemy and bot.enemy.visible:
        if recent_damage(bot) > HIT_LATELY:
            yield "Dodging when hit", "Dodge" in now
        yield "Fighting distance", bot.location.distance_to(bot.enemy.location)
        yield "Leaving in a fight", bool(now & LEAVING)
        if now & LEAVING and not before & LEAVING:
            yield "Health on leaving", bot.health
    elif recent_damage(bot) > HIT_LATELY and enemy_unseen_for(bot) > FORGOTTEN:
        yield "Dodging an unseen enemy", "Dodge" in now
    yield "Changes a minute", now != before


def watch(net: str, seed: int) -> tuple[Samples, Samples, Samples]:
    """The samples of all cycles, of the calm ones, and of those under long fire."""
    game = open_game(level=LEVELS[seed % len(LEVELS)], seed=seed)
    entrants = line_up([ebnlang.load(net)], [ebnlang.load("reactive")], "dm")
    match = LocalMatch(game, entrants, standard_registry(), seed)
    agent, before = match.seats[0].agent, set[str]()
    always, calm, under_fire = (defaultdict(list) for _ in range(3))
    while match.seconds < SECONDS:
        match.step()
        if not agent.cycle:
            continue
        fire = time_under_fire(agent.bot)
        # Commands persist, so a cycle in which nothing runs is no change of action.
        now = set(agent.cycle.states) - {"StopShooting"} or before
        for column, value in samples_of_cycle(agent, now, before):
            always[column].append(value)
            if fire <= CALM:
                calm[column].append(value)
            elif fire >= LONG_FIRE:
                under_fire[column].append(value)
        before = now
    return always, calm, under_fire


def cells(matches: Sequence[Samples]) -> Iterator[str]:
    for column, (scale, form) in COLUMNS.items():
        values = [value for samples in matches for value in samples.get(column, ())]
        yield format(scale * mean(values), form) if values else "never"


def rows(nets: list[str], matches: int, workers: int | None) -> Iterator[list[str]]:
    with Pool(workers) as pool:
        for net in nets:
            played = pool.starmap(watch, [(net, seed) for seed in range(matches)])
            always, calm, under_fire = zip(*played, strict=True)
            yield [f"`{net}`", *cells(always)]
            if net in SPLIT_BY_FIRE:
                yield [f"`{net}`, calm", *cells(calm)]
                yield [f"`{net}`, under long fire", *cells(under_fire)]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("nets", nargs="*", metavar="NET", default=CHARACTERS)
    parser.add_argument("--matches", type=int, default=60, help="of one minute, for each")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    print_table(["Character", *COLUMNS], rows(arguments.nets, arguments.matches, arguments.workers))


if __name__ == "__main__":
    run(main)
