"""Which modules can ever run, and which goals can be reached: a fixed point, in linear time."""

from ebnlang.link.graph import links_of
from ebnlang.link.network import Goal, Literal, Module, Network, Use, fits


class Reach:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._links = links = links_of(network)
        self.supplies = {resource.name: resource.amount for resource in network.resources}
        # The preconditions that only a module can make true, and that none has been found to.
        initial, sensed = set(network.beliefs or ()), {sensor.name for sensor in network.sensors}
        self._unobtained = {
            need
            for need in links.needers
            if links.makers(need)
            and (need.proposition in initial) == need.negated
            and need.proposition not in sensed
            and not need.comparison
        }
        self.runnable: set[str] = set()
        self._start_whatever_can()

    def excesses(self, module: Module) -> list[Use]:
        """What it uses more of than exists. A measured amount is taken to fit."""
        return [
            use
            for use in module.uses
            if not isinstance(amount := self.supplies[use.resource], str)
            and not fits(use.amount, amount)
        ]

    def awaited(self, module: Module) -> list[Literal]:
        """Its preconditions that cannot be obtained."""
        return [literal for literal in module.preconditions if literal in self._unobtained]

    def is_reachable(self, goal: Goal) -> bool:
        return any(module.name in self.runnable for module in self._links.servers(goal.condition))

    @property
    def unreachable_goals(self) -> list[Goal]:
        return [goal for goal in self._network.goals if not self.is_reachable(goal)]

    def _start_whatever_can(self) -> None:
        modules = self._network.modules
        # A resource that is lacking counts as one more thing to wait for, which never comes.
        lacking = {m.name: len(self.awaited(m)) + len(self.excesses(m)) for m in modules}
        ready = [module for module in modules if not lacking[module.name]]
        while ready:
            module = ready.pop()
            self.runnable.add(module.name)
            for made in (
                e.literal for e in self._links.effects(module) if e.literal in self._unobtained
            ):
                self._unobtained.remove(made)
                for waiter in self._links.needers[made]:
                    lacking[waiter.name] -= 1
                    if not lacking[waiter.name]:
                        ready.append(waiter)
