"""A tiny game for the tests of `--game`: draw water and drink, for forty turns."""

import os
import random
from pathlib import Path
from types import SimpleNamespace

from ebnlang.agent import action, game, measure


@measure("Water")
def water(well):
    return well.water


@action("Draw")
def draw(well):
    well.water += well.chance.random() < 0.6


@action("Drink")
def drink(well):
    well.drunk += 2 * (well.water >= 2)
    well.water = 0


@game
def play(make_agent, seed):
    if log := os.environ.get("WELL_LOG"):
        with Path(log).open("a") as file:
            print(seed, file=file)
    if str(seed) == os.environ.get("WELL_FAILS"):
        raise KeyError("rope")
    print("a game may print")
    well = SimpleNamespace(water=0, drunk=0, chance=random.Random(seed))
    agent = make_agent(well)
    for turn in range(int(os.environ.get("WELL_TURNS", 40))):
        if "Drink" in agent.step({"Thirst": turn}) and agent.observer:
            agent.observer.note("gulp")
    return well.drunk
