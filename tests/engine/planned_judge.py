"""`Spreading planned` as docs/language/selection.md has it, by brute force, in units of cost."""

import math
from collections import defaultdict

from tests.engine.judge import EPSILON, Judge

INF = math.inf


def distance(chance):
    return math.log(chance) / math.log(0.98) if chance > 0 else INF


def chance_at(distance):
    """Past about 30,000, it falls only as 1 / distance."""
    natural = distance * -math.log(0.98)
    return 0.98**distance if natural <= 600 else math.exp(-600) / (1 + natural - 600)


def settle(values, improve):
    """Lower `values` to the offers that `improve` yields, until none is lower."""
    while lower := [(key, offer) for key, offer in improve() if offer < values[key]]:
        for key, offer in lower:
            values[key] = min(values[key], offer)
    return values


class PlannedJudge(Judge):
    def __init__(self, network):
        super().__init__(network)
        self.modules = network.modules
        self.weariness = {module.name: 0.0 for module in self.modules}
        self.pursued = {}
        self.nearest = defaultdict(lambda: INF)
        self.peak = defaultdict(float)
        self.needed = {goal.condition for goal in network.goals}
        self.needed |= {need for module in self.modules for need in module.preconditions}
        self.effects = {
            m.name: {p: ex for p, (ex, _) in self.outcomes[m.name].items() if ex}
            for m in self.modules
        }
        self.is_reactive = network.parameters.arbitration == "reactive"

    def miss(self, module, literal):
        """What an effect adds to the effort of one run."""
        expectation, amount = self.outcomes[module.name][literal]
        runs, value = 1, self.given.get(self.measure(literal))
        if amount and value is not None:
            reaching = (n for n in range(1, 99) if self.is_wholly_true(literal, value + n * amount))
            runs = next(reaching, 1e12)
        return runs * distance(expectation) + (
            (runs - 1) * self.effort[module.name] if runs > 1 else 0
        )

    def is_undone_at_once(self, module, literal):
        amount = self.outcomes[module.name][literal.opposite][1]
        value, sensor = self.given.get(self.measure(literal)), self.sensors.get(literal.proposition)
        if not amount or value is None:
            return True
        if sensor and sensor.latch:
            return self.is_wholly_true(literal.opposite, value + amount)
        return not self.is_wholly_true(literal, value + amount)

    def doubt(self, literal):
        truth = self.truth(literal)
        if truth > 0.5 and any(literal in effects for effects in self.effects.values()):
            truth = 1 - 8 * (1 - truth) ** 4
        return distance(truth) if truth > EPSILON else INF

    def fade(self, literal):
        truth = self.truth(literal)
        return truth**8 / (1 - truth**8) / -math.log(0.98) if truth < 1 - EPSILON else INF

    def cost(self, module):
        return (
            max(self.given.get(module.cost, 1), 0) if isinstance(module.cost, str) else module.cost
        )

    def is_done(self, name):
        useful = {p: ex for p, ex in self.effects[name].items() if p in self.needed}
        return all(self.truth(p) > 0.5 for p, ex in useful.items() if ex == max(useful.values()))

    def felt(self, name):
        others = (
            each for each in self.selected if not self.weariness[each] and each in self.pursued
        )
        is_trying = self.pursued.get(name) in {self.pursued[each] for each in others}
        deep = max(self.weariness[name] - 6, 0)
        return 0 if self.is_done(name) else self.weariness[name] + 2 * deep * is_trying

    def is_supplied(self, module):
        amounts = {each.name: each.amount for each in self.network.resources}
        supplies = ((use.amount, amounts[use.resource]) for use in module.uses)
        return all(
            used <= EPSILON + (self.given.get(whole, 0) if isinstance(whole, str) else whole)
            for used, whole in supplies
        )

    def lack(self, module, but=None):
        return sum(self.gap[need] for need in module.preconditions if need != but)

    def offers(self):
        for module in self.modules:
            through = self.effort[module.name] + self.risk[module.name] + self.lack(module)
            for literal in self.effects[module.name]:
                yield literal, through + self.miss(module, literal)

    def rest(self, module, wants, efforts):
        ends = (wants[p] + self.miss(module, p) for p in self.effects[module.name])
        return efforts[module.name] + min(ends, default=INF)

    def demands(self, wants, efforts):
        for module in self.modules:
            rest = self.rest(module, wants, efforts) + self.risk[module.name]
            for need in module.preconditions:
                yield module, need, rest + self.fade(need) + self.lack(module, but=need)

    def wants(self, starts, efforts):
        wants = defaultdict(lambda: INF, starts)
        return settle(wants, lambda: [each[1:] for each in self.demands(wants, efforts)])

    def spread(self, values):
        goals = self.network.goals
        self.urge = {goal.name: self.importance(goal, values) for goal in goals}
        self.effort, self.risk, harms = {}, {}, {}
        for module in self.modules:
            name, trust = module.name, self.trust[module.name]
            self.effort[name] = self.cost(module) + self.felt(name) + distance(trust)
            for goal in goals:
                expectation = self.effects[name].get(goal.condition.opposite, 0) * trust
                harms[name, goal.name] = (
                    values["inhibition_influence"] * self.urge[goal.name] * expectation
                )
            self.risk[name] = distance(1 - max(harms[name, goal.name] for goal in goals))
            self.risk[name] += self.cooling[name] if self.is_supplied(module) else INF
        self.gap = defaultdict(
            lambda: INF, {literal: self.doubt(literal) for literal in self.needed}
        )
        settle(self.gap, self.offers)
        self.made = settle(defaultdict(lambda: INF), self.offers)

        wants = {goal.name: self.wants({goal.condition: 0}, self.effort) for goal in goals}
        self.leading, self.lag, self.pull = {}, {}, {}
        for module in self.modules:
            name = module.name
            rests = {goal: self.rest(module, wants[goal], self.effort) for goal in wants}
            raw = {
                goal: values["activation_influence"] * self.urge[goal] * chance_at(rest)
                - harms[name, goal]
                for goal, rest in rests.items()
            }
            self.pull[name] = min(distance(self.urge[goal]) + rest for goal, rest in rests.items())
            self.leading[name], self.lag[name] = goals[0].name, INF
            self.shares.update({(name, goal): 0.0 for goal in raw})
            for sign in 1, -1:
                if side := {goal: sign * each for goal, each in raw.items() if sign * each > 0}:
                    top = next(g for g in side if side[g] * (1 + EPSILON) >= max(side.values()))
                    for goal in side:
                        factor = 1 if goal == top else 0.01 * side[top] / sum(side.values())
                        self.shares[name, goal] = raw[goal] * factor
                    if sign > 0:
                        [aim] = [goal.condition for goal in goals if goal.name == top]
                        whole = rests[top] + self.risk[name] + self.lack(module)
                        self.leading[name], self.lag[name] = top, whole - self.made[aim]
        self.order_steps()
        self.note_progress()

    def length(self, module):
        return self.pull[module.name] + self.risk[module.name] + self.lack(module)

    def threats(self, module):
        """Each literal that it undoes, how likely that is, and each other module that needs it."""
        for literal, expectation in self.effects[module.name].items():
            needers = [
                m for m in self.modules if literal.opposite in m.preconditions and m is not module
            ]
            expectation *= self.is_undone_at_once(module, literal.opposite)
            yield literal.opposite, expectation * self.truth(literal.opposite), needers

    def delay_for(self, module, literal, needer):
        for_good = 10 if self.made[literal] == INF else 0
        delay = 0.25 / (1 + self.lack(needer) / 4)
        if literal.opposite in self.effects[needer.name]:
            delay /= 10
        elif self.lag[needer.name] < 0.25:
            delay += for_good
        if self.length(needer) == INF:
            return 0
        return min(max(delay - self.length(needer) + self.length(module), 0), 0.25 + for_good)

    def order_steps(self):
        efforts = {
            module.name: self.effort[module.name] * 1.0001
            + sum(
                likelihood * max((self.delay_for(module, literal, m) for m in needers), default=0)
                for literal, likelihood, needers in self.threats(module)
            )
            for module in self.modules
        }
        starts = {goal.condition: distance(self.urge[goal.name]) for goal in self.network.goals}
        last = defaultdict(lambda: INF, starts)
        for module, need, offer in self.demands(self.wants(starts, efforts), efforts):
            is_premature = any(self.truth(p) <= 0.5 for p in module.preconditions if p != need)
            is_at_risk = any(need.opposite in effects for effects in self.effects.values())
            last[need] = min(last[need], offer + 0.1 * is_premature * is_at_risk)
        self.delay = {
            m.name: self.rest(m, last, efforts)
            - self.pull[m.name]
            + self.felt(m.name) / 20
            + distance(self.trust[m.name]) / 200
            for m in self.modules
        }

    def passes(self, module, value, threshold):
        if self.is_reactive:
            return super().passes(module, value, threshold)
        shares = [self.shares[module.name, goal] for goal in self.urge]
        is_wanted = sum(shares) > EPSILON * sum(share for share in shares if share > 0)
        least = threshold + EPSILON if threshold > EPSILON else 0
        return is_wanted and self.all_of(module.preconditions) > EPSILON and value > least

    def bid(self, module, value):
        if self.is_reactive:
            return value
        readiness = 1.0
        for need in module.preconditions:
            truth = self.truth(need)
            readiness = self.both(readiness, chance_at(self.gap[need]) if truth > 0.5 else truth)
        return (
            self.activation[module.name] * readiness * chance_at(min(self.delay[module.name], 100))
        )

    def least_tying(self, best):
        return best * (1 - EPSILON)

    def waiting(self, bids):
        ranking = sorted(self.modules, key=lambda module: -module.priority)
        standing = {
            m.name: bids.get(m.name, 0) * (1 - rank * 1e-12) for rank, m in enumerate(ranking)
        }

        def lead(needer):
            goal = self.leading[needer.name]
            return max(bid for name, bid in standing.items() if self.leading[name] == goal)

        return {
            module.name
            for module in self.modules
            for _, likelihood, needers in self.threats(module)
            for needer in needers
            if likelihood > 0.5 and self.lag[needer.name] < 0.25 and not self.is_reactive
            if lead(needer) > standing[module.name]
        }

    def note_progress(self):
        for goal in self.network.goals:
            name, urge = goal.name, self.urge[goal.name]
            pressure = urge * (1 - 0.75 * self.truth(goal.condition))
            is_relieved = pressure < self.peak[name] / 2
            self.peak[name] = pressure if is_relieved else max(pressure, self.peak[name])
            away = self.made[goal.condition] if urge else INF
            if is_relieved or away + 0.25 < self.nearest[name]:
                self.nearest[name] = away
                for module in [m for m, pursued in self.pursued.items() if pursued == name]:
                    self.weariness[module] = 0.0
                    del self.pursued[module]

    def remember(self, before):
        super().remember(before)
        for name in self.effects:
            kept = self.weariness[name] * 0.999
            self.weariness[name] = kept if kept > 0.001 else 0.0
            is_done = self.is_done(name)
            if name in before and name not in self.selected and name in self.pursued and is_done:
                [module] = [each for each in self.modules if each.name == name]
                self.weariness[name] += 2 + (0 if isinstance(module.cost, str) else module.cost / 2)
            if name in self.selected and name not in before:
                self.pursued[name] = self.leading[name]

    def report(self, name, worked):
        super().report(name, worked)
        read = {*self.network.read_propositions, *(each.name for each in self.network.sensors)}
        for goal in self.network.goals:
            if (
                worked
                and goal.condition.proposition not in read
                and not goal.condition.comparison
                and goal.condition in self.effects[name]
            ):
                self.nearest[goal.name] = INF
