"""What tuning may change in a network. Each dimension runs from -1 to 1, and 0 is no change."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ebnlang.link.network import Goal, Module, Network, Sensor
from ebnlang.link.parameters import CHOICES, FIELDS, LOCAL_FIELDS, Parameters, bounds
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, functor, term_key
from ebnlang.syntax.fields import COST

Point = dict[str, float]  # an offset along each dimension

KINDS = ("parameters", "strengths", "sensors", "costs")

# A smaller offset counts as 0, so that changes too small to measure stay out of the tuned file.
DEAD_ZONE = 0.1
# A ramp's middle moves by up to its own length, and that length by up to this factor either way.
MOST_STRETCH = 4.0
# A cost becomes up to this many times as great or as small.
MOST_COST_FACTOR = 4.0
# Under `planned` a long way is worth little, and a commitment of 0.1 outweighs five units of cost.
# So these move by up to this much, or by their own value if that is more.
FINE_REACH = 0.1
_FINE_FIELDS = ("global_threshold", "threshold_decay", "commitment")

_CURVE = ("transfer_gain", "transfer_midpoint")
_SPREADING = ("activation_influence", "inhibition_influence", "inertia", *_CURVE)


def find_dimensions(network: Network, only: Sequence[str] = ()) -> list[str]:
    """Those that can change play. `only` holds kinds, and names of what is of those kinds."""
    spreads = network.parameters.arbitration != "reactive"
    inert = _inert_fields(network.parameters)
    parts = [
        ("parameters", name, [f"parameter {name}"])
        for name, field in FIELDS.items()
        if field not in CHOICES and field not in inert
    ]
    if spreads:
        parts += [
            ("strengths", goal.name, [f"strength {goal.name}"])
            for goal in network.goals
            if not isinstance(goal.strength, str)
        ]
    parts += [
        ("sensors", sensor.name, [f"shift {sensor.name}", f"stretch {sensor.name}"])
        for sensor in network.sensors
        if sensor.name in network.read_propositions
    ]
    if network.parameters.reads_costs:
        # No factor moves 0, and the costs left at 1 are the unit that the others are measured in.
        parts += [
            ("costs", module.name, [f"cost {module.name}"])
            for module in network.modules
            if not isinstance(module.cost, str) and module.cost not in (0, COST.default)
        ]
    known = [word for kind, name, _ in parts for word in (kind, name, functor(name))]
    for word in only:
        if term_key(word) not in map(term_key, known):
            kinds = ", ".join(dict.fromkeys(kind for kind, _, _ in parts))
            hint = did_you_mean(word, known) or f"; try {kinds}, or the name of one"
            raise UserError(f"{network.name} has nothing to tune called {word}{hint}")
    wanted = set(map(term_key, only or KINDS))
    called = ((own, {kind, term_key(name), term_key(functor(name))}) for kind, name, own in parts)
    return [each for own, words in called if wanted & words for each in own]


def network_at(network: Network, point: Point) -> Network:
    """Numbers are rounded here, so that the network that plays is the one that is written."""
    point = {dimension: offset for dimension, offset in point.items() if abs(offset) > DEAD_ZONE}
    settings = {
        field: _parameter(network.parameters, field, point[dimension])
        for name, field in FIELDS.items()
        if (dimension := f"parameter {name}") in point
    }
    return replace(
        network,
        parameters=replace(network.parameters, **settings),  # type: ignore[arg-type]
        modules=tuple(_module(module, point) for module in network.modules),
        goals=tuple(_goal(goal, point) for goal in network.goals),
        sensors=tuple(_sensor(sensor, point) for sensor in network.sensors),
    )


def _inert_fields(parameters: Parameters) -> tuple[str, ...]:
    if parameters.arbitration == "reactive":
        return (*_SPREADING, "learning")
    # Tuning does not turn learning on: the state file of such a network has no dimension for it.
    unused_learning = ("learning",) if parameters.learning == 0 else ()
    if parameters.is_planned:
        return LOCAL_FIELDS + unused_learning
    return _CURVE * (parameters.transfer == "identity") + unused_learning


def _moved(value: float, offset: float, low: float, high: float, reach: float = 0.0) -> float:
    """An offset of 1 moves it by `reach`, or else by the whole range, wherever in it it starts."""
    reach = reach or high - low
    return _rounded(min(high, max(low, value + offset * reach)), reach)


def _parameter(parameters: Parameters, field: str, offset: float) -> float:
    value = getattr(parameters, field)
    reach = max(FINE_REACH, value) if parameters.reads_costs and field in _FINE_FIELDS else 0.0
    return _moved(value, offset, *bounds(field), reach)


def _module(module: Module, point: Point) -> Module:
    offset = point.get(f"cost {module.name}")
    if not offset or isinstance(module.cost, str):
        return module
    cost = module.cost * MOST_COST_FACTOR**offset
    # Rounding may raise it, so it needs room below the greatest float.
    return replace(module, cost=_rounded(cost, cost)) if 0 < 2 * cost < math.inf else module


def _goal(goal: Goal, point: Point) -> Goal:
    offset = point.get(f"strength {goal.name}")
    if not offset or isinstance(goal.strength, str):
        return goal
    return replace(goal, strength=_moved(goal.strength, offset, 0.0, 1.0))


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
    # A curve keeps its shape: its points move with the ends.
    scale = (true_at - false_at) / rise
    through = tuple(
        (_rounded(false_at + (value - sensor.false_at) * scale, abs(rise) / 100), truth)
        for value, truth in sensor.through
    )
    moved = replace(sensor, true_at=true_at, false_at=false_at, through=through)
    return moved if moved.is_in_order else sensor


def _rounded(value: float, scale: float) -> float:
    """To between a tenth and a hundredth of the scale."""
    return round(value, 2 - math.ceil(math.log10(scale))) + 0.0
