"""A whole game with no guns and no server. The dog's mind is shepherd.ebn.

python examples/shepherd.py
ebn run examples/shepherd.ebn --game examples/shepherd.py --view --watch
"""

import math
import random
from pathlib import Path

import ebnlang
from ebnlang.agent import action, game, measure

FOLD, POND = 0j, 5 + 3j  # places are complex numbers
TOO_FAR, HOME = 7, 1  # a sheep is astray from the first distance until it is within the second
TURNS = 300


class Field:
    """The game. Measures and behaviours get it as their first argument."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.flock = {"Dolly": 2, "Polly": -3j, "Molly": 4j}
        self.dog, self.thirst, self.stray = FOLD, 0.0, None

    def pass_time(self):
        self.thirst += 0.4
        for sheep in self.flock:
            self.flock[sheep] += complex(self.chance.gauss(0, 0.3), self.chance.gauss(0, 0.3))
        # History lives in the game: the dog keeps one stray in mind until that one is home.
        if not self.stray or abs(self.flock[self.stray]) < HOME:
            self.stray = next((name for name, at in self.flock.items() if abs(at) > TOO_FAR), None)

    def where(self, place):
        return {"Fold": FOLD, "Pond": POND, "Stray": self.flock.get(self.stray, math.inf)}[place]


def towards(goal, start, stride):
    return start + (goal - start) * stride / max(stride, abs(goal - start))


@measure("Gap")  # gives Gap(Fold), Gap(Pond) and Gap(Stray)
def gap(field, place):
    return abs(field.where(place) - field.dog)


@measure("Thirst")
def thirst(field):
    return field.thirst


@measure("SheepAstray")
def sheep_astray(field):
    return field.stray is not None


@action("RunTo")  # a plain function is a behaviour of one step
def run_to(field, place):
    field.dog = towards(field.where(place), field.dog, 1.5)


@action("DriveHome")
def drive_home(field):
    field.dog = field.flock[field.stray]
    field.flock[field.stray] = towards(FOLD, field.dog, 0.5)


@action("Bark")
def bark(field):
    field.thirst += 1


@action("Drink")
def drink(field):
    field.thirst = max(0.0, field.thirst - 12)


@action("LieDown")  # a generator takes one step a turn, and names its state
def lie_down(field):
    yield from ["watching"] * 15
    while True:
        yield "dozing"


@game
def play(make_agent, seed, tell=lambda *words: None):
    """The score is the number of turns with the flock in and the dog not parched."""
    field, score, before = Field(seed), 0, None
    dog = make_agent(field)
    for turn in range(TURNS):
        field.pass_time()
        if (states := dog.step()) != before:
            doing = " + ".join(f"{n}, {s}".removesuffix(", FINISHED") for n, s in states.items())
            tell(f"{turn:4}  {field.thirst:6.0f}  {field.stray or '':5}  {doing}")
            if "RunTo(Stray)" in states and turn < TURNS / 4:
                tell(f"\n{dog.mind.explain('LieDown')}\n")
        score, before = score + (not field.stray and field.thirst < 60), states
    return score


if __name__ == "__main__":
    network = ebnlang.load(Path(__file__).with_suffix(".ebn"))
    print("turn  thirst  stray  the dog")
    print("Score:", play(lambda field: ebnlang.Agent(network, globals(), field), 1, print))
