"""A short trace with a little of everything, made without a game."""

import math

import ebnlang
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.scene import Floor, PlayerView, Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.match.trace_part import Activity, ShooterPart
from ebnlang.trace.records import Header, Step, Trace, Turn
from ebnlang.trace.writing import trace_writer

NETWORK = """
Goal condition EnemyHurt strength 0.9 endGoal
Resource name Hands endResource
Resource name Legs endResource
Sensor name EnemyNear input EnemyDistance trueAt 100 falseAt 500 endSensor
Module precondition EnemyNear action Hit effects EnemyHurt 0.8 using Hands Legs endModule
Module precondition Not EnemyNear action Chase effects EnemyNear 0.9 using Legs endModule
Parameters name Commitment value 0.1 name Transfer value anchored endParameters
"""
TAUNT = "Module action Taunt effects EnemyHurt 0.7 endModule"
STEPS, DEATH, REBIRTH, RELOAD = 240, 60, 70, 150
FLOOR = Floor(0.0, [[(0.0, 0.0), (1000.0, 0.0), (1000.0, 600.0), (0.0, 600.0)]])


def made_up_trace(name="ours", words="hello", steps=STEPS):
    """Our bot is near its rival for 20 steps in every 40. It dies once, and is reloaded once."""
    first, second = ebnlang.loads(NETWORK), ebnlang.loads(NETWORK + TAUNT)
    ours, theirs = ebnlang.Mind(first), ebnlang.Mind(first)
    made = []
    for step in range(steps):
        if step == RELOAD:
            ours.adopt(second)
        if DEATH <= step < REBIRTH:
            ours.reset()
            events = [Event("died", "p2", "shot")] * (step == DEATH)
            turn = Turn("p1", first, False, None, {}, Activity(events=events or ()))
        else:
            turn = _our_turn(ours, step, words)
        inputs = {"EnemyDistance": math.inf}
        states = dict.fromkeys(theirs.step(inputs), "LOOKING")
        rival = Turn("p2", first, step == 0, inputs, states, Activity())
        made.append(Step((step + 1) / 20, [turn, rival], _scene(step, name, turn)))
    return Trace(Header(words, [name, "rival"], [first, first], ShooterPart([FLOOR])), made)


def _our_turn(mind, step, words):
    near = step % 40 >= 20
    inputs = {"EnemyDistance": 120.0 + step / 8} if near else {}
    states = dict.fromkeys(mind.step(inputs), words)
    talks = step == 25
    activity = Activity(
        [("Say", {"text": words, "team_only": False})] if talks else (),
        [Event("chat", "p2", words), Event("hit", "p2", "shot", 17.0)] if talks else (),
        [] if near else [Vector(500.0, 100.0, 0.0), Vector(800.0, 300.0, 0.0)],
        ["p2", "kit"] if near else [],
    )
    return Turn("p1", mind.network, step in (0, REBIRTH), inputs, states, activity)


def _scene(step, name, turn):
    here, there = Vector(100.0 + 2 * step, 300.0, 39.0), Vector(800.0, 300.0, 39.0)
    health = 0 if turn.inputs is None else 100
    players = [
        PlayerView("p1", name, 0, here, 0, health, 0, "Enforcer", 0),
        PlayerView("p2", "rival", 1, there, 32768, 83, 50, "ShockRifle", int(step >= DEATH)),
    ]
    things = [
        ThingView("kit", "MedBox", Vector(500.0, 500.0, 0.0), step < 30, 255),
        ThingView("point", "Point", Vector(200.0, 100.0, 0.0), True, 255 if step < 100 else 1),
        ThingView("flag", "Flag", Vector(900.0, 500.0, 0.0), True, 1),
    ]
    if step >= 75:
        del things[0]
    return Scene(players, things, [(here, there)] * (step == 25), {0: 0, 1: int(step >= 200)})


def write(trace, path):
    with trace_writer(path, trace.header) as writer:
        for step in trace.steps:
            writer.write(step)
    return path
