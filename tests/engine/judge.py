"""The selection cycle, link by link and as slowly as it reads: the judge of the kernels."""

import math
import operator
from collections import defaultdict
from dataclasses import asdict
from functools import reduce

import numpy as np

from ebnlang.link.network import Literal

EPSILON = 1e-9
COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


class Judge:
    def __init__(self, network):
        self.network = network
        self.shares = defaultdict(float)
        self.idle = defaultdict(int)
        self.selected = ()
        self.trust = defaultdict(lambda: 1.0)
        self.failing = defaultdict(int)
        self.terms = {}  # by module and goal: every link's term, with its source
        self.latched = defaultdict(float)
        self.cooling = defaultdict(int)
        self.sensors = {sensor.name: sensor for sensor in network.sensors}
        # By module and literal: the expectation, and the amount of the change that it follows from.
        self.outcomes = {module.name: self.outcomes_of(module) for module in network.modules}

    def truth_at(self, literal, value):
        """Of a sensor or a comparison, if its measure had that value and it had no latch."""
        if sensor := self.sensors.get(literal.proposition):
            truth = float(np.interp(value, *zip(*sensor.points, strict=True)))
        else:
            _, sign, number = literal.proposition.split()
            truth = float(COMPARE[sign](value, float(number)))
        return 1 - truth if literal.negated else truth

    def measure(self, literal):
        if sensor := self.sensors.get(literal.proposition):
            return sensor.measure
        return literal.proposition.split()[0] if " " in literal.proposition else None

    def is_wholly_true(self, literal, value):
        """A curve may touch 1 on its way, but only its end counts."""
        if sensor := self.sensors.get(literal.proposition):
            end, other = (sensor.true_at, sensor.false_at)[:: -1 if literal.negated else 1]
            return value >= end if end > other else value <= end
        return self.truth_at(literal, value) == 1

    def outcomes_of(self, module):
        """By trying values: the bounds of random networks are whole numbers below 10."""
        found = {e.literal: (e.expectation, None) for e in module.effects}
        needs = [need for each in self.network.modules for need in each.preconditions]
        names = {each.proposition for each in [*needs, *(g.condition for g in self.network.goals)]}
        literals = [Literal(name, negated) for name in sorted(names) for negated in (False, True)]
        for cause in *module.effects, *module.changes:
            for literal in literals:
                if literal in found or literal.opposite in found or not self.measure(literal):
                    continue
                if cause in module.changes:
                    far = math.copysign(99, cause.amount)
                    is_moved = cause.amount and cause.measure == self.measure(literal)
                    if is_moved and self.truth_at(literal, far) == 1:
                        found[literal] = cause.expectation, cause.amount
                elif cause.literal.comparison and self.measure(cause.literal) == self.measure(
                    literal
                ):
                    values = (x / 2 for x in range(-24, 24) if self.truth_at(cause.literal, x / 2))
                    if all(self.is_wholly_true(literal, value) for value in values):
                        found[literal] = cause.expectation, None
        return found

    @property
    def activation(self):
        return {
            module.name: sum(self.shares[module.name, goal.name] for goal in self.network.goals)
            for module in self.network.modules
        }

    def truth(self, literal):
        value = 0.0
        sensor, measure = self.sensors.get(literal.proposition), self.measure(literal)
        if literal.proposition in self.given:
            value = self.given[literal.proposition]
        elif sensor and sensor.latch:
            value = self.latched[sensor.name]
        elif measure in self.given:
            value = self.truth_at(Literal(literal.proposition), self.given[measure])
        return 1 - value if literal.negated else value

    def both(self, a, b):
        return min(a, b) if self.network.parameters.logic == "minimum" else a * b

    def either(self, a, b):
        return max(a, b) if self.network.parameters.logic == "minimum" else 1 - (1 - a) * (1 - b)

    def all_of(self, literals):
        return reduce(self.both, map(self.truth, literals), 1.0)

    def condition(self, alternatives):
        return reduce(self.either, map(self.all_of, alternatives)) if alternatives else 1.0

    def transfer(self, x):
        parameters = self.network.parameters

        def sigmoid(x):
            exponent = parameters.transfer_gain * (parameters.transfer_midpoint - x)
            return 1 / (1 + math.exp(min(exponent, 700)))

        if parameters.transfer == "anchored":
            return max(0.0, (sigmoid(x) - sigmoid(0)) / (1 - sigmoid(0)))
        return sigmoid(x) if parameters.transfer == "sigmoid" else x

    def step(self, given):
        self.given = given
        network = self.network
        for sensor in network.sensors:
            if sensor.measure in given:
                truth = self.truth_at(Literal(sensor.name), given[sensor.measure])
                self.latched[sensor.name] = truth if truth in (0, 1) else self.latched[sensor.name]
        values = asdict(network.parameters)
        for goal in network.goals:
            is_measured = isinstance(goal.strength, str)
            strength = given.get(goal.strength, 0) if is_measured else goal.strength
            values[goal.name] = min(max(strength, 0), 1)
        for mood in network.moods:
            for name, value in mood.settings + mood.strengths:
                values[name] += self.condition(mood.when) * (value - values[name])
        self.spread(values)
        before, self.selected = self.selected, self.select(values)
        self.remember(before)
        for module in network.modules:
            if self.cooling[module.name]:
                self.cooling[module.name] -= 1
            elif module.name in before and module.name not in self.selected:
                self.cooling[module.name] = module.cooldown
        return self.selected

    def report(self, name, worked):
        [self.cooling[name]] = [each.cooldown for each in self.network.modules if each.name == name]
        if learning := self.network.parameters.learning:
            self.trust[name] = max(self.trust[name] + learning * (worked - self.trust[name]), 1e-12)
            self.failing[name] = 0 if worked else self.failing[name] or 1
            self.selected = tuple(each for each in self.selected if worked or each != name)

    def remember(self, before):
        for name, trust in self.trust.items():
            if name not in self.selected:
                self.trust[name] += (1 - trust) * 4 / (600 + self.failing[name])
            self.failing[name] += self.failing[name] > 0
            if self.trust[name] > 0.999:
                self.trust[name], self.failing[name] = 1.0, 0

    def importance(self, goal, values):
        return self.both(values[goal.name], self.condition(goal.context))

    def spread(self, values):
        shares = defaultdict(float)
        for module in self.network.modules:
            for goal in self.network.goals:
                key = module.name, goal.name
                self.terms[key] = list(self.links(module, goal, values))
                terms = [0.0] + [term for _, term in self.terms[key]]
                term = max(terms) if max(terms) > -min(terms) + EPSILON else min(terms)
                shares[key] = min(max(values["inertia"] * self.shares[key] + term, -1e6), 1e6)
        self.shares = shares

    def links(self, module, goal, values):
        gamma, delta = values["activation_influence"], values["inhibition_influence"]
        importance = self.importance(goal, values)
        for literal, (declared, _) in self.outcomes[module.name].items():
            expectation = declared * self.trust[module.name]
            if literal == goal.condition:
                yield None, gamma * importance * expectation
            if literal == goal.condition.opposite:
                yield None, -delta * importance * expectation
            for source in self.network.modules:
                for needed in source.preconditions if source is not module else ():
                    if needed.proposition == literal.proposition:
                        sent = self.transfer(self.shares[source.name, goal.name])
                        sent *= expectation
                        if needed == literal:
                            yield source.name, gamma * sent * (1 - self.truth(needed))
                        else:
                            yield source.name, -delta * sent * self.truth(needed)

    def passes(self, module, value, threshold):
        return value > threshold + EPSILON

    def bid(self, module, value):
        return value

    def waiting(self, bids):
        return ()

    def least_tying(self, best):
        return best - EPSILON

    def select(self, values):
        parameters = self.network.parameters
        left = defaultdict(lambda: 1.0)
        for resource in self.network.resources:
            measured = isinstance(resource.amount, str)
            amount = self.given.get(resource.amount, 0) if measured else resource.amount
            left[resource.name] = max(amount, 0)
        activation = self.activation
        held = self.selected if parameters.commitment > 0 else ()

        def uses(module):
            return {use.resource: use.amount for use in module.uses} or {(module.name,): 1.0}

        def value(module):
            factor = 1.0 if parameters.arbitration == "reactive" else activation[module.name]
            return factor * self.all_of(module.preconditions)

        def threshold(resource):
            decayed = values["threshold_decay"] * self.idle[resource]
            return max(0.0, values["global_threshold"] - decayed)

        def eligible(module):
            bar = 0.0 if module.name in held else max(map(threshold, uses(module)))
            fits = all(left[name] >= amount - EPSILON for name, amount in uses(module).items())
            is_free = module.name not in chosen and module.name not in waiting
            is_free &= not self.cooling[module.name]
            return is_free and self.passes(module, value(module), bar) and fits

        def bid(module):
            if parameters.arbitration == "priority":
                return 1 + (module.name in held)
            return self.bid(module, value(module)) * (
                1 + parameters.commitment * (module.name in held)
            )

        chosen, used, waiting = [], set(), ()
        waiting = self.waiting({m.name: bid(m) for m in self.network.modules if eligible(m)})
        while rivals := list(filter(eligible, self.network.modules)):
            least = self.least_tying(max(map(bid, rivals)))
            rivals = [module for module in rivals if bid(module) >= least]
            winner = max(rivals, key=lambda module: module.priority)
            chosen.append(winner.name)
            for name, amount in uses(winner).items():
                left[name] -= amount
                used.add(name)
        for name in {name for module in self.network.modules for name in uses(module)}:
            self.idle[name] = 0 if name in used else self.idle[name] + 1
        return tuple(module.name for module in self.network.modules if module.name in chosen)
