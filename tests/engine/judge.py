"""The selection cycle, link by link and as slowly as it reads: the judge of the kernels."""

import math
from collections import defaultdict
from dataclasses import asdict
from functools import reduce

EPSILON = 1e-9


class Judge:
    def __init__(self, network):
        self.network = network
        self.shares = defaultdict(float)
        self.idle = defaultdict(int)
        self.selected = ()
        self.terms = {}  # by module and goal: every link's term, with its source

    @property
    def activation(self):
        return {
            module.name: sum(self.shares[module.name, goal.name] for goal in self.network.goals)
            for module in self.network.modules
        }

    def truth(self, literal):
        value = 0.0
        sensors = {sensor.name: sensor for sensor in self.network.sensors}
        sensor = sensors.get(literal.proposition)
        if literal.proposition in self.given:
            value = self.given[literal.proposition]
        elif sensor and sensor.measure in self.given:
            rise = self.given[sensor.measure] - sensor.false_at
            value = min(max(rise / (sensor.true_at - sensor.false_at), 0.0), 1.0)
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
        values = asdict(network.parameters) | {goal.name: goal.strength for goal in network.goals}
        for mood in network.moods:
            for name, value in mood.settings + mood.strengths:
                values[name] += self.condition(mood.when) * (value - values[name])
        shares = defaultdict(float)
        for module in network.modules:
            for goal in network.goals:
                key = module.name, goal.name
                self.terms[key] = list(self.links(module, goal, values))
                terms = [0.0] + [term for _, term in self.terms[key]]
                term = max(terms) if max(terms) > -min(terms) + EPSILON else min(terms)
                shares[key] = min(max(values["inertia"] * self.shares[key] + term, -1e6), 1e6)
        self.shares = shares
        self.selected = self.select(values)
        return self.selected

    def links(self, module, goal, values):
        gamma, delta = values["activation_influence"], values["inhibition_influence"]
        importance = self.both(values[goal.name], self.condition(goal.context))
        for effect in module.effects:
            if effect.literal == goal.condition:
                yield None, gamma * importance * effect.expectation
            if effect.literal == goal.condition.opposite:
                yield None, -delta * importance * effect.expectation
            for source in self.network.modules:
                for needed in source.preconditions if source is not module else ():
                    if needed.proposition == effect.literal.proposition:
                        sent = self.transfer(self.shares[source.name, goal.name])
                        sent *= effect.expectation
                        if needed == effect.literal:
                            yield source.name, gamma * sent * (1 - self.truth(needed))
                        else:
                            yield source.name, -delta * sent * self.truth(needed)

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
            return module.name not in chosen and value(module) > bar + EPSILON and fits

        def bid(module):
            return value(module) * (1 + parameters.commitment * (module.name in held))

        chosen, used = [], set()
        while rivals := list(filter(eligible, self.network.modules)):
            if parameters.arbitration == "priority":
                rivals = [module for module in rivals if module.name in held] or rivals
            else:
                best = max(map(bid, rivals))
                rivals = [module for module in rivals if bid(module) >= best - EPSILON]
            winner = max(rivals, key=lambda module: module.priority)
            chosen.append(winner.name)
            for name, amount in uses(winner).items():
                left[name] -= amount
                used.add(name)
        for name in {name for module in self.network.modules for name in uses(module)}:
            self.idle[name] = 0 if name in used else self.idle[name] + 1
        return tuple(module.name for module in self.network.modules if module.name in chosen)
