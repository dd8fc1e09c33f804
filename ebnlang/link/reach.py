"""Which modules can ever run, and which goals can be reached: a fixed point, in linear time."""

from collections import defaultdict

from ebnlang.link.network import Goal, Literal, Module, Network, Use

# A cycle lets a module have this much more of a resource than is left.
_SLACK = 1e-9


class Reach:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.amounts = {resource.name: resource.amount for resource in network.resources}
        self._makers: dict[Literal, list[Module]] = defaultdict(list)
        self._servers: dict[Literal, list[Module]] = defaultdict(list)
        for module in network.modules:
            for effect in module.effects:
                self._makers[effect.literal].append(module)
                if effect.expectation > 0:
                    self._servers[effect.literal].append(module)
        # The literals that only a module can make true, and that none has been found to.
        initial, sensed = set(network.beliefs or ()), {sensor.name for sensor in network.sensors}
        self._unobtained = {
            made
            for made in self._makers
            if (made.proposition in initial) == made.negated and made.proposition not in sensed
        }
        self.runnable: set[str] = set()
        self._start_whatever_can()

    def makers(self, literal: Literal) -> list[Module]:
        """The modules that have this literal as an effect."""
        return self._makers.get(literal, [])

    def servers(self, literal: Literal) -> list[Module]:
        """Those of them whose expectation is above 0."""
        return self._servers.get(literal, [])

    def excesses(self, module: Module) -> list[Use]:
        """What it uses more of than exists. A measured amount is taken to fit."""
        return [
            use
            for use in module.uses
            if not isinstance(amount := self.amounts[use.resource], str)
            and use.amount > amount + _SLACK
        ]

    def awaited(self, module: Module) -> list[Literal]:
        """Its preconditions that cannot be obtained."""
        return [literal for literal in module.preconditions if literal in self._unobtained]

    def is_reachable(self, goal: Goal) -> bool:
        return any(module.name in self.runnable for module in self.servers(goal.condition))

    @property
    def unreachable_goals(self) -> list[Goal]:
        return [goal for goal in self._network.goals if not self.is_reachable(goal)]

    def _start_whatever_can(self) -> None:
        fitting = [module for module in self._network.modules if not self.excesses(module)]
        waiting: dict[Literal, list[Module]] = defaultdict(list)
        lacking = {}
        for module in fitting:
            lacking[module.name] = len(awaited := self.awaited(module))
            for literal in awaited:
                waiting[literal].append(module)
        ready = [module for module in fitting if not lacking[module.name]]
        while ready:
            module = ready.pop()
            self.runnable.add(module.name)
            for effect in module.effects:
                self._unobtained.discard(effect.literal)
                for waiter in waiting.pop(effect.literal, ()):
                    lacking[waiter.name] -= 1
                    if not lacking[waiter.name]:
                        ready.append(waiter)
