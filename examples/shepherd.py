"""A game with no guns and no server: `Mind` chooses, and `Runner` steps the behaviours.

Run it with `python examples/shepherd.py`. The dog's mind is shepherd.ebn.
"""

import random
from dataclasses import dataclass
from pathlib import Path

import ebnlang
from ebnlang.agent import Runner, action

FOLD, POND = 0j, 5 + 3j  # places are complex numbers
TOO_FAR, HOME = 7, 1  # a sheep is astray from the first distance until it is within the second
TURNS = 300


@dataclass
class Sheep:
    name: str
    place: complex


@dataclass
class Field:
    """The game. Behaviours get it as their one argument."""

    flock: list[Sheep]
    chance: random.Random
    stray: Sheep | None = None
    dog: complex = FOLD
    thirst: float = 0.0

    def pass_time(self):
        self.thirst += 0.4
        for sheep in self.flock:
            sheep.place += complex(self.chance.gauss(0, 0.3), self.chance.gauss(0, 0.3))
        # History lives in the game: the dog keeps one stray in mind until that one is home.
        if not self.stray or abs(self.stray.place) < HOME:
            self.stray = next((sheep for sheep in self.flock if abs(sheep.place) > TOO_FAR), None)

    def inputs(self):
        """What the network reads. A name that is left out makes nothing true."""
        sensed = {
            "Thirst": self.thirst,
            "GapToPond": abs(POND - self.dog),
            "GapToFold": abs(FOLD - self.dog),
        }
        if self.stray:
            sensed |= {"SheepAstray": 1, "GapToStray": abs(self.stray.place - self.dog)}
        return sensed


def towards(goal, start, stride):
    return start + (goal - start) * stride / max(stride, abs(goal - start))


# A plain function is a behaviour of one step.
@action("RunToStray")
def run_to_stray(field):
    field.dog = towards(field.stray.place, field.dog, 1.5)


@action("DriveHome")
def drive_home(field):
    field.dog = field.stray.place
    field.stray.place = towards(FOLD, field.stray.place, 0.5)


@action("Bark")
def bark(field):
    field.thirst += 1


@action("RunToPond")
def run_to_pond(field):
    field.dog = towards(POND, field.dog, 1)


@action("Drink")
def drink(field):
    field.thirst = max(0.0, field.thirst - 12)


@action("WalkToFold")
def walk_to_fold(field):
    field.dog = towards(FOLD, field.dog, 0.7)


# A generator takes one step a turn and names its state. It starts afresh once it has lost the legs.
@action("LieDown")
def lie_down(field):
    yield "turning round"
    for _ in range(15):
        yield "watching"
    while True:
        yield "dozing"


BEHAVIOURS = [run_to_stray, drive_home, bark, run_to_pond, drink, walk_to_fold, lie_down]


def main():
    network = ebnlang.load(Path(__file__).with_suffix(".ebn"))
    field = Field([Sheep("Dolly", 2), Sheep("Polly", -3j), Sheep("Molly", 4j)], random.Random(1))
    mind, runner = ebnlang.Mind(network), Runner(network, BEHAVIOURS, field)

    print("turn  thirst  stray  the dog")
    before = why = None
    for turn in range(TURNS):
        field.pass_time()
        selected = mind.step(field.inputs())
        states = runner.step(selected, turn)

        if states != before:
            before = states
            stray = field.stray.name if field.stray else ""
            doing = (
                f"{name}, {state}".removesuffix(", FINISHED") for name, state in states.items()
            )
            print(f"{turn:4}  {field.thirst:6.0f}  {stray:5}  {' + '.join(doing)}")
        if "RunToStray" in selected:
            why = f"Why no drink in turn {turn}?\n{mind.explain('RunToPond')}"
    print(f"\n{why}")


if __name__ == "__main__":
    main()
