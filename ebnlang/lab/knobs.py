"""What tuning may change in a network. Each knob turns from -1 to 1, and 0 leaves it as it is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ebnlang.link.network import Goal, Network, Sensor
from ebnlang.link.parameters import CHOICES, FIELDS, bounds
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, fold

KINDS = ("parameters", "strengths", "sensors")

# A smaller turn changes nothing, which keeps out of the file what could not have been measured.
SLACK = 0.1
# A ramp's middle moves by up to its own length, and that length by up to this factor either way.
MOST_STRETCH = 4.0

_CURVE = ("transfer_gain", "transfer_midpoint")
_SPREADING = ("activation_influence", "inhibition_influence", "inertia", *_CURVE)


def find_knobs(network: Network, only: Sequence[str] = ()) -> list[str]:
    """Those that can change play. `only` holds kinds, and names of parameters, goals or sensors."""
    spreads = network.parameters.arbitration != "reactive"
    idle = _SPREADING if not spreads else _CURVE * (network.parameters.transfer == "identity")
    parts = [
        ("parameters", name, [f"parameter {name}"])
        for name, field in FIELDS.items()
        if field not in CHOICES and field not in idle
    ]
    if spreads:
        parts += [("strengths", goal.name, [f"strength {goal.name}"]) for goal in network.goals]
    parts += [
        ("sensors", sensor.name, [f"shift {sensor.name}", f"stretch {sensor.name}"])
        for sensor in network.sensors
        if sensor.name in network.read_propositions
    ]
    known = [word for kind, name, _ in parts for word in (kind, name)]
    for word in only:
        if fold(word) not in map(fold, known):
            hint = did_you_mean(word, known) or f"; try {', '.join(KINDS)}, or the name of one"
            raise UserError(f"{network.name} has nothing to tune called {word}{hint}")
    wanted = set(map(fold, only or KINDS))
    return [knob for kind, name, knobs in parts if wanted & {kind, fold(name)} for knob in knobs]


def turned(network: Network, turns: Mapping[str, float]) -> Network:
    """With round numbers, so that the network which plays is the one that is written."""
    turns = {knob: turn for knob, turn in turns.items() if abs(turn) > SLACK}
    settings = {
        field: _within(getattr(network.parameters, field), turns[knob], *bounds(field))
        for name, field in FIELDS.items()
        if (knob := f"parameter {name}") in turns
    }
    return replace(
        network,
        parameters=replace(network.parameters, **settings),  # type: ignore[arg-type]
        goals=tuple(_goal(goal, turns) for goal in network.goals),
        sensors=tuple(_sensor(sensor, turns) for sensor in network.sensors),
    )


def _within(value: float, turn: float, low: float, high: float) -> float:
    """A full turn spans the whole range, wherever in it the value starts."""
    return _rounded(min(high, max(low, value + turn * (high - low))), high - low)


def _goal(goal: Goal, turns: Mapping[str, float]) -> Goal:
    turn = turns.get(f"strength {goal.name}")
    return replace(goal, strength=_within(goal.strength, turn, 0.0, 1.0)) if turn else goal


def _sensor(sensor: Sensor, turns: Mapping[str, float]) -> Sensor:
    shift, stretch = (turns.get(f"{how} {sensor.name}", 0.0) for how in ("shift", "stretch"))
    if not shift and not stretch:
        return sensor
    rise = sensor.true_at - sensor.false_at
    middle = sensor.false_at + rise / 2 + shift * abs(rise)
    half = rise / 2 * MOST_STRETCH**stretch
    if not math.isfinite(abs(middle) + abs(half)):
        return sensor
    true_at, false_at = (_rounded(end, abs(rise)) for end in (middle + half, middle - half))
    return replace(sensor, true_at=true_at, false_at=false_at) if true_at != false_at else sensor


def _rounded(value: float, scale: float) -> float:
    """To between a tenth and a hundredth of the scale."""
    return round(value, 2 - math.ceil(math.log10(scale))) + 0.0
