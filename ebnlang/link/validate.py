"""Checks that the parts of a stored network agree with one another, as the linker's always do.

The kernels do not check their indices, so no broken reference may reach them.
"""

from collections.abc import Collection, Iterable

from ebnlang.link.amounts import Amounts
from ebnlang.link.network import Expect, Given, Network, Sensor
from ebnlang.link.parameters import CHOICES, MOOD_FIELDS, NAMES, bounds
from ebnlang.source import limits
from ebnlang.source.names import fold
from ebnlang.source.wording import quote


def validate(network: Network) -> None:
    """Raises ValueError, with the first fault."""
    literals = network.literals
    conditions = [goal.context for goal in network.goals] + [mood.when for mood in network.moods]
    conditions += [rule.when for rule in network.rules]
    _require(all(map(all, conditions)), "a condition has an empty alternative")
    count = len(literals) + Amounts(network).most_effects()
    _require(count <= limits.LITERALS.most, limits.LITERALS.refusal)
    for parts in network.modules, network.goals, network.resources, network.moods, network.rules:
        _distinct(part.name for part in parts)
    _check_inputs(network, {literal.proposition for literal in literals if not literal.comparison})
    _check_modules(network)
    _check_settings(network)
    _check_scenarios(network)
    _check_rules(network)


def _check_inputs(network: Network, propositions: set[str]) -> None:
    sensed = [sensor.name for sensor in network.sensors]
    _distinct(network.givable)
    measures = network.named_measures
    _among(sensed, propositions, "proposition")
    _among(sorted(measures | propositions.difference(sensed)), set(network.inputs), "input")
    _among(network.beliefs or (), propositions.difference(sensed), "belief")
    _require(measures.isdisjoint(propositions), "a name is both a measure and a proposition")
    _check_sensors(network.sensors)


def _check_sensors(sensors: Iterable[Sensor]) -> None:
    for sensor in sensors:
        _require(sensor.true_at != sensor.false_at, f"sensor {quote(sensor.name)} is flat")
        is_sound = sensor.is_in_order and not (sensor.latch and sensor.through)
        _require(is_sound, f"sensor {quote(sensor.name)} has points that it cannot pass through")


def _check_modules(network: Network) -> None:
    resources = {resource.name for resource in network.resources}
    for module in network.modules:
        _distinct(literal.proposition for literal in module.preconditions)
        _distinct(effect.literal.proposition for effect in module.effects)
        _distinct(change.measure for change in module.changes)
        _distinct(use.resource for use in module.uses)
        _among((use.resource for use in module.uses), resources, "resource")


def _check_settings(network: Network) -> None:
    for field, name in NAMES.items():
        value = getattr(network.parameters, field)
        if field in CHOICES:
            _among([value], CHOICES[field], name)
        else:
            _within(name, value, *bounds(field))
    goals = {goal.name for goal in network.goals}
    for mood in network.moods:
        _among((field for field, _ in mood.settings), MOOD_FIELDS, "setting of a mood")
        _among((goal for goal, _ in mood.strengths), goals, "goal")


def _check_scenarios(network: Network) -> None:
    modules = {module.name for module in network.modules}
    measures, givable = set(network.measures), set(network.givable)
    for scenario in network.scenarios:
        has_run = False
        for step in scenario.steps:
            if isinstance(step, Given):
                for name, value in step.values:
                    if name not in measures:
                        _among([name], givable, "input")
                        _within(name, value)
                continue
            if isinstance(step, Expect):
                if not has_run:
                    raise ValueError(f"scenario {quote(scenario.name)} expects before any cycle")
                _among([*step.selected, *step.passed_over], modules, "module")
            has_run = True


def _check_rules(network: Network) -> None:
    modules, measures = {module.name for module in network.modules}, set(network.measures)
    own = {sensor: None for rule in network.rules for sensor in rule.sensors}
    _distinct([*network.givable, *(sensor.name for sensor in own)])
    _check_sensors(own)
    _among((sensor.measure for sensor in own), measures, "measure")
    truths = {*network.givable, *(sensor.name for sensor in own)} - measures
    for rule in network.rules:
        _among([*rule.selected, *rule.passed_over], modules, "module")
        for literal in (literal for both in rule.when for literal in both):
            if comparison := literal.comparison:
                _among([comparison.measure], measures, "measure")
            else:
                _among([literal.proposition], truths, "proposition")


def _distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise ValueError(f"{quote(name)} is given twice")
        seen.add(fold(name))


def _among(names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {what} {quote(name)}")


def _within(name: str, value: float | str, low: float = 0, high: float = 1) -> None:
    if isinstance(value, str) or not low <= value <= high:
        raise ValueError(f"{quote(value)} is out of range for {quote(name)}")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
