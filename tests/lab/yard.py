"""A small room and small networks, for matches that are over at once."""

from pathlib import Path

import ebnlang
from ebnlang.lab.schedule import Side
from ebnlang.shooter.match.lab_game import shooter_setup

YARD = Path(__file__).with_name("yard.map")
SAMPLES = Path(__file__).parent.parent / "samples"

SHOOTER = """
Goal condition EnemyHurt endGoal
Sensor name EnemyNear input EnemyDistance trueAt 2000 falseAt 3000 endSensor
Module precondition EnemyNear action ShootEnemy effects EnemyHurt 0.9 endModule
"""
# Half the yard is out of its range, so moving its ramp outwards is a sure gain.
TIMID = SHOOTER.replace("trueAt 2000 falseAt 3000", "trueAt 0 falseAt 480")
IDLER = "Goal condition EnemyHurt endGoal Module action Stand effects EnemyHurt endModule"


def side(name, text, size=1):
    return Side.of(ebnlang.loads(text), size, name)


def pair():
    return side("shooter", SHOOTER), side("idler", IDLER)


def in_yard(seconds=2, **more):
    return shooter_setup([str(YARD)], seconds=seconds, **more)


def furnish(folder):
    """The same as files, for commands."""
    for name, text in {"shooter": SHOOTER, "timid": TIMID, "idler": IDLER}.items():
        (folder / f"{name}.ebn").write_text(text)
    (folder / "yard.map").write_bytes(YARD.read_bytes())
