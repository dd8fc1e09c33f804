"""What tuning may change in a network. Each dimension runs from -1 to 1, and 0 is no change."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ebnlang.link.network import Goal, Network, Sensor
from ebnlang.link.parameters import CHOICES, FIELDS, bounds
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, fold

Point = dict[str, float]  # an offset along each dimension

KINDS = ("parameters", "strengths", "sensors")

# A smaller offset counts as 0, so that changes too small to measure stay out of the tuned file.
DEAD_ZONE = 0.1
# A ramp's middle moves by up to its own length, and that length by up to this factor either way.
MOST_STRETCH = 4.0

_CURVE = ("transfer_gain", "transfer_midpoint")
_SPREADING = ("activation_influence", "inhibition_influence", "inertia", *_CURVE)


def find_dimensions(network: Network, only: Sequence[str] = ()) -> list[str]:
    """Those that can change play. `only` holds kinds, and names of parameters, goals or sensors."""
    spreads = network.parameters.arbitration != "reactive"
    inert = _SPREADING if not spreads else _CURVE * (network.parameters.transfer == "identity")
    parts = [
        ("parameters", name, [f"parameter {name}"])
        for name, field in FIELDS.items()
        if field not in CHOICES and field not in inert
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
    return [each for kind, name, own in parts if wanted & {kind, fold(name)} for each in own]


def network_at(network: Network, point: Point) -> Network:
    """Numbers are rounded here, so that the network that plays is the one that is written."""
    point = {dimension: offset for dimension, offset in point.items() if abs(offset) > DEAD_ZONE}
    settings = {
        field: _moved(getattr(network.parameters, field), point[dimension], *bounds(field))
        for name, field in FIELDS.items()
        if (dimension := f"parameter {name}") in point
    }
    return replace(
        network,
        parameters=replace(network.parameters, **settings),  # type: ignore[arg-type]
        goals=tuple(_goal(goal, point) for goal in network.goals),
        sensors=tuple(_sensor(sensor, point) for sensor in network.sensors),
    )


def _moved(value: float, offset: float, low: float, high: float) -> float:
    """An offset of 1 spans the whole range, wherever in it the value starts."""
    return _rounded(min(high, max(low, value + offset * (high - low))), high - low)


def _goal(goal: Goal, point: Point) -> Goal:
    offset = point.get(f"strength {goal.name}")
    return replace(goal, strength=_moved(goal.strength, offset, 0.0, 1.0)) if offset else goal


def _sensor(sensor: Sensor, point: Point) -> Sensor:
    shift, stretch = (point.get(f"{how} {sensor.name}", 0.0) for how in ("shift", "stretch"))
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
