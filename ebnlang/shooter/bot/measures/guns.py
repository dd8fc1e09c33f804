"""What each gun is worth at each range, and so how well the bot is armed."""

from typing import NamedTuple

import numpy as np

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.common.weapons import (
    ENFORCER,
    FLAK_CANNON,
    MINIGUN,
    ROCKET_LAUNCHER,
    SHOCK_RIFLE,
    WEAPONS,
)


class Gun(NamedTuple):
    damage: tuple[float, ...]  # roughly, damage a second to a moving player at each of RANGES
    best_range: float  # the distance to fight at

    def damage_at(self, distance: float) -> float:
        return float(np.interp(distance, RANGES, self.damage))


RANGES = (150.0, 300.0, 600.0, 1200.0)
GUNS = {
    ENFORCER.name: Gun((32, 26, 19, 11), best_range=450),
    SHOCK_RIFLE.name: Gun((40, 37, 31, 21), best_range=600),
    MINIGUN.name: Gun((75, 50, 31, 15), best_range=400),
    FLAK_CANNON.name: Gun((115, 80, 35, 8), best_range=300),
    ROCKET_LAUNCHER.name: Gun((10, 60, 35, 8), best_range=450),
}
USUAL_RANGE = 400.0
ONE_FIGHT = 3.0  # seconds of fire


@measure("Firepower")
def firepower(bot: Bot) -> float:
    """Of its best gun. One that would run dry in a fight counts for less."""
    return max(
        (
            GUNS[name].damage_at(USUAL_RANGE) * min(seconds_of_fire(name, rounds) / ONE_FIGHT, 1.0)
            for name, rounds in loaded_guns(bot).items()
        ),
        default=0.0,
    )


def loaded_guns(bot: Bot) -> dict[str, int]:
    return {name: rounds for name, rounds in bot.weapons.items() if rounds and name in GUNS}


def seconds_of_fire(gun: str, rounds: int) -> float:
    return rounds * WEAPONS[gun].interval
