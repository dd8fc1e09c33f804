"""Networks and a baseline, each against four of the Doom engine's own bots.

    python -m benchmarks.doom [NET...] --seeds 10 --seconds 300

The targets are for the first network. A match repeats exactly for its seed.
"""

import math
import random
from contextlib import closing
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run, verdict
from ebnlang.agent.user_files import run_files
from ebnlang.shooter.arena.doom.game import DoomGame
from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.match.local import Entrant, LocalMatch

BASELINE = "baseline"
TOP_SHARE = 0.9  # of the matches, in which the first network should have the most frags
FIRING_DEGREES = 5
APPROACH_BEYOND = 300.0
FAR_AHEAD = 1000.0
BOUNCE_DEGREES = 70  # either side of a wall's normal


def baseline_orders(messages: list[m.Message], chance: random.Random) -> list[c.Command]:
    """Turn to the nearest player, fire when lined up, close in; or run and bounce off walls."""
    me = next((message for message in messages if isinstance(message, m.SelfState)), None)
    if me is None:
        return []
    if players := [message for message in messages if isinstance(message, m.PlayerSeen)]:
        enemy = min(players, key=lambda player: player.location.distance_to(me.location))
        way = enemy.location - me.location
        lined_up = way.unit.dot(me.rotation.direction) > math.cos(math.radians(FIRING_DEGREES))
        return [
            c.RunTo(enemy.location) if way.length > APPROACH_BEYOND else c.Stop(),
            c.TurnTo(enemy.location, enemy.id),
            c.Shoot() if lined_up else c.StopShoot(),
        ]
    heading = me.rotation.direction.flat.unit if me.velocity.length < 1 else None
    for message in messages:
        if isinstance(message, m.WallHit):
            heading = message.normal.turned(chance.uniform(-BOUNCE_DEGREES, BOUNCE_DEGREES))
    return [c.StopShoot(), *([c.RunTo(me.location + heading * FAR_AHEAD)] if heading else [])]


def play_baseline(game: Game, seconds: float, seed: int) -> None:
    player, chance = game.join(c.Init(BASELINE)), random.Random(seed)
    while game.time < seconds:
        game.tick()
        for command in baseline_orders(game.take_messages(player), chance):
            game.obey(player, command)


def play(name: str, files: list[Path], seconds: float, seed: int) -> list[Score]:
    """The player's score, then the bots'."""
    with closing(DoomGame(seed)) as game:
        if name == BASELINE:
            play_baseline(game, seconds, seed)
        else:
            entrants = [Entrant(ebnlang.load(name))]
            LocalMatch(game, entrants, standard_registry(run_files(files)), seed).play(seconds)
        return list(game.scores().values())


def report(name: str, matches: list[list[Score]]) -> tuple[int, float]:
    """Print a row, and give the matches topped and the mean of frags less deaths."""
    frags = [ours.frags for ours, *_ in matches]
    deaths = [ours.deaths for ours, *_ in matches]
    best_bot = [max(bot.frags for bot in bots) for _, *bots in matches]
    topped = sum(ours > theirs for ours, theirs in zip(frags, best_bot, strict=True))
    margin = mean(frags) - mean(deaths)
    figures = (f"{x:.1f}" for x in (mean(frags), mean(deaths), margin, mean(best_bot)))
    print_row(name, f"{topped} of {len(matches)}", *figures)
    return topped, margin


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("networks", nargs="*", default=["champion", "veteran"], metavar="NET")
    parser.add_argument(
        "--with", dest="files", action="append", default=[], type=Path, metavar="FILE.py"
    )
    parser.add_argument("--seeds", type=int, default=10, help="how many matches each plays")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=300, help="of game time, in a match")
    parser.add_argument("--workers", type=int, default=2, help="how many matches run at once")
    arguments = parser.parse_args()
    if min(arguments.seeds, arguments.seconds, arguments.workers) <= 0:
        parser.error("--seeds, --seconds and --workers must be more than 0")

    for name in set(arguments.networks) - {BASELINE}:
        standard_registry(run_files(arguments.files)).check(ebnlang.load(name))

    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"Seeds {seeds[0]} to {seeds[-1]}, {arguments.seconds:g} seconds each; means a match.\n")
    print_head(
        "Player", "Most frags in", "Frags", "Deaths", "Frags less deaths", "Best bot's frags"
    )
    with Pool(arguments.workers) as pool:
        rows = {
            name: report(
                name,
                pool.map(
                    partial(play, name, arguments.files, arguments.seconds), seeds, chunksize=1
                ),
            )
            for name in dict.fromkeys([*arguments.networks, BASELINE])
        }
    first = arguments.networks[0]
    (topped, margin), (_, to_beat) = rows[first], rows[BASELINE]
    needed = math.ceil(TOP_SHARE * len(seeds))
    tops, beats = topped >= needed, margin > to_beat
    print(f"\n{first} has the most frags in at least {needed} of {len(seeds)}: {verdict(tops)}")
    print(f"{first} has more frags less deaths than the baseline: {verdict(beats)}")
    return 0 if tops and beats else 1


if __name__ == "__main__":
    run(main)
