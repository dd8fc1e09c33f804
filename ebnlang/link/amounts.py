"""What an effect on a measure does to the literals that read that measure.

`Wood += 1` is an effect for each literal that more wood makes truer, and `Wood >= 5` for each that
it entails. So the links, the lints and the kernels see only effects on literals.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ebnlang.link.network import Change, Comparison, Effect, Literal, Module, Network


class Bound(NamedTuple):
    """Holds where `sign` · measure is above `least`, or equal to it unless `strict`."""

    measure: str
    sign: int
    least: float
    strict: bool

    @property
    def opposite(self) -> "Bound":
        return Bound(self.measure, -self.sign, -self.least, not self.strict)

    def entails(self, other: "Bound") -> bool:
        return self[:2] == other[:2] and self[2:] >= other[2:]


def bound_of(comparison: Comparison) -> Bound:
    sign = 1 if ">" in comparison.operator else -1
    return Bound(comparison.measure, sign, sign * comparison.number, "=" not in comparison.operator)


class Amounts:
    def __init__(self, network: Network) -> None:
        self._modules = network.modules
        self._latches = {sensor.name for sensor in network.sensors if sensor.latch}
        # Where each literal of a comparison or a sensor is wholly true.
        self.bounds: dict[Literal, Bound] = {}
        for name, comparison in network.comparisons.items():
            bound = self.bounds[Literal(name)] = bound_of(comparison)
            self.bounds[Literal(name, True)] = bound.opposite
        for each in network.sensors:
            sign = 1 if each.true_at > each.false_at else -1
            self.bounds[Literal(each.name)] = Bound(each.measure, sign, sign * each.true_at, False)
            untrue = Bound(each.measure, -sign, -sign * each.false_at, False)
            self.bounds[Literal(each.name, True)] = untrue
        # By measure and direction. A literal that nothing needs, either way, would make no link.
        self._moved: dict[tuple[str, int], list[Literal]] = defaultdict(list)
        if self.bounds:
            needed = {need.proposition for m in network.modules for need in m.preconditions}
            needed.update(goal.condition.proposition for goal in network.goals)
            for literal, bound in self.bounds.items():
                if literal.proposition in needed:
                    self._moved[bound[:2]].append(literal)

    def effects(self, module: Module) -> tuple[Effect, ...]:
        """Its own effects, and those that follow. One that is written wins over any of these."""
        if not self._moved:
            return module.effects
        found = {effect.literal.proposition: effect for effect in module.effects}
        for cause, direction in self._causes(module):
            for literal in self._moved.get(direction, ()):
                if isinstance(cause, Change):
                    span, step = cause.span, abs(cause.amount)
                elif self.bounds[cause.literal].entails(self.bounds[literal]):
                    span, step = cause.literal.span, None
                else:
                    continue
                placed = Literal(literal.proposition, literal.negated, span, span)
                found.setdefault(literal.proposition, Effect(placed, cause.expectation, step=step))
        return tuple(found.values())

    def where_lost(self, literal: Literal) -> Bound:
        """Where it is no longer wholly true. A latch holds until its other end."""
        if literal.proposition in self._latches:
            return self.bounds[literal.opposite]
        return self.bounds[literal].opposite

    def most_effects(self) -> int:
        """How many effects could follow. That can be modules squared, so they are not made."""
        if not self._moved:
            return 0
        directions = (each for module in self._modules for _, each in self._causes(module))
        return sum(len(self._moved.get(direction, ())) for direction in directions)

    def _causes(self, module: Module) -> Iterator[tuple[Effect | Change, tuple[str, int]]]:
        for effect in module.effects:
            if effect.literal.comparison:
                yield effect, self.bounds[effect.literal][:2]
        for change in module.changes:
            if change.amount:
                yield change, (change.measure, 1 if change.amount > 0 else -1)
