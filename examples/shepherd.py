"""A game with no guns and no server: `Mind` chooses, and `Runner` steps the behaviours.

python examples/shepherd.py
"""

import random
from dataclasses import dataclass
from pathlib import Path

import ebnlang
from ebnlang.agent import Runner, action

POND = 6 + 6j  # places are complex numbers, and the fold is at 0


@dataclass
class Field:
    sheep: list[complex]
    dog: complex = 0j
    thirst: float = 0.0

    @property
    def stray(self) -> complex:
        return max(self.sheep, key=abs)

    def run_towards(self, place: complex) -> None:
        self.dog += (place - self.dog) / max(1.0, abs(place - self.dog))
        self.thirst += 0.5


@action("RunToStray")
def run_to_stray(field):
    while True:
        field.run_towards(field.stray)
        yield "RUNNING"


@action("Bark")
def bark(field):
    field.sheep = [sheep * 0.6 if abs(sheep - field.dog) < 3 else sheep for sheep in field.sheep]
    yield "WOOF"


@action("RunToPond")
def run_to_pond(field):
    while True:
        field.run_towards(POND)
        yield "TROTTING"


@action("Drink")
def drink(field):
    while True:
        field.thirst = max(0.0, field.thirst - 15)
        yield "LAPPING"


def main() -> None:
    network = ebnlang.load(Path(__file__).with_suffix(".ebn"))
    field, chance = Field(sheep=[1, -2j, -1 + 1j]), random.Random(1)
    mind = ebnlang.Mind(network)
    runner = Runner(network, [run_to_stray, bark, run_to_pond, drink], field)

    doing = ()
    for turn in range(300):
        field.sheep = [s + complex(chance.gauss(0, 0.4), chance.gauss(0, 0.4)) for s in field.sheep]
        field.thirst += 0.3
        selected = mind.step(
            {
                "StrayDistance": abs(field.stray),
                "GapToStray": abs(field.stray - field.dog),
                "Thirst": field.thirst,
                "GapToPond": abs(POND - field.dog),
            }
        )
        runner.step(selected, turn)
        if selected != doing:
            doing = selected
            print(f"{turn:3}  stray {abs(field.stray):4.1f}  thirst {field.thirst:3.0f} ", *doing)


if __name__ == "__main__":
    main()
