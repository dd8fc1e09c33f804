"""What tuning may change in a network. Each dimension runs from -1 to 1, and 0 is no change."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ebnlang.link.network import Goal, Module, Network, Sensor
from ebnlang.link.parameters import CHOICES, FIELDS, LOCAL_FIELDS, Parameters, bounds
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, functor, term_key
from ebnlang.syntax.fields import COST

Point = dict[str, float]  # an offset along each dimension

KINDS = {
    "parameters": "the numeric parameters",
    "strengths": "a strength that is a number, and none under `Arbitration reactive`",
    "sensors": "a sensor that a precondition, a context or a mood reads",
    "costs": "a cost that is a number other than 0 and 1, under `Spreading planned`",
}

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


class _Part(NamedTuple):
    """A parameter, goal, sensor or module that has numbers to tune."""

    kind: str
    name: str
    dimensions: list[str]
    family: str | None = None
    shared: str = ""  # the dimension that it has in common with others of its family


def find_dimensions(network: Network, only: Sequence[str] = ()) -> list[str]:
    """Those that can change play. `only` holds kinds, and names of what is of those kinds.

    The members of a family that have the same number keep one, unless `only` names a member.
    """
    parts = _tunable_parts(network)
    known = [word for part in parts for word in (part.name, *_group_words(part))]
    for word in only:
        if term_key(word) not in map(term_key, known):
            kinds = ", ".join(dict.fromkeys(part.kind for part in parts))
            hint = did_you_mean(word, known) or f"; try {kinds}, or the name of one"
            if searched := KINDS.get(term_key(word)):
                hint = f": it searches only {searched}"
            raise UserError(f"{network.name} has nothing to tune called {word}{hint}")
    wanted, sharers = set(map(term_key, only or KINDS)), Counter(part.shared for part in parts)
    dimensions = []
    for part in parts:
        if term_key(part.name) in wanted:
            dimensions += part.dimensions
        elif wanted.intersection(map(term_key, _group_words(part))):
            dimensions += (
                [part.shared] if part.shared and sharers[part.shared] > 1 else part.dimensions
            )
    return list(dict.fromkeys(dimensions))


def _group_words(part: _Part) -> list[str]:
    return [part.kind, functor(part.name), *filter(None, [part.family])]


def _tunable_parts(network: Network) -> list[_Part]:
    inert = _inert_fields(network.parameters)
    parts = [
        _Part("parameters", name, [f"parameter {name}"])
        for name, field in FIELDS.items()
        if field not in CHOICES and field not in inert
    ]
    if network.parameters.arbitration != "reactive":
        parts += [
            _Part("strengths", goal.name, [f"strength {goal.name}"], goal.family, _shared(goal))
            for goal in network.goals
            if not isinstance(goal.strength, str)
        ]
    parts += [
        _Part("sensors", sensor.name, [f"shift {sensor.name}", f"stretch {sensor.name}"])
        for sensor in network.sensors
        if sensor.name in network.read_propositions
    ]
    if network.parameters.reads_costs:
        # No factor moves 0, and the costs left at 1 are the unit that the others are measured in.
        parts += [
            _Part("costs", module.name, [f"cost {module.name}"], module.family, _shared(module))
            for module in network.modules
            if not isinstance(module.cost, str) and module.cost not in (0, COST.default)
        ]
    return parts


def _shared(part: Goal | Module) -> str:
    """The dimension of all in its family that have its number. Empty if it has no family."""
    number = f"strength {part.strength}" if isinstance(part, Goal) else f"cost {part.cost}"
    return f"{number} of {part.family}" if part.family else ""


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


def without_idle_decay(original: Network, tuned: Network) -> Network:
    """A threshold of 0 cannot decay, so there a new `ThresholdDecay` is only noise."""
    of_moods = (dict(mood.settings).get("global_threshold") for mood in tuned.moods)
    if tuned.parameters.global_threshold or any(of_moods):
        return tuned
    decay = original.parameters.threshold_decay
    return replace(tuned, parameters=replace(tuned.parameters, threshold_decay=decay))


def changed_numbers(before: Network, after: Network) -> list[tuple[str, float, float]]:
    """Each number that tuning has moved, with its old and its new value."""
    both = zip(_numbers(before), _numbers(after), strict=True)
    return [(what, was, now) for (what, was), (_, now) in both if was != now]


def _numbers(network: Network) -> Iterator[tuple[str, Any]]:
    yield from ((name, getattr(network.parameters, field)) for name, field in FIELDS.items())
    yield from ((f"{goal.name}: strength", goal.strength) for goal in network.goals)
    for sensor in network.sensors:
        yield f"{sensor.name}: trueAt", sensor.true_at
        yield f"{sensor.name}: falseAt", sensor.false_at
    yield from ((f"{module.name}: cost", module.cost) for module in network.modules)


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
    offset = point.get(f"cost {module.name}") or point.get(_shared(module))
    if not offset or isinstance(module.cost, str):
        return module
    cost = module.cost * MOST_COST_FACTOR**offset
    # Rounding may raise it, so it needs room below the greatest float.
    return replace(module, cost=_rounded(cost, cost)) if 0 < 2 * cost < math.inf else module


def _goal(goal: Goal, point: Point) -> Goal:
    offset = point.get(f"strength {goal.name}") or point.get(_shared(goal))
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
