"""A character in someone else's game: told what it has done, it says which state to enter."""

from ebnlang.agent.beliefs import Beliefs
from ebnlang.bridges.score.table import FlagTable
from ebnlang.bridges.score.translating import Warn, state_change
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Module, Network
from ebnlang.source.errors import UserError
from ebnlang.source.names import terms_like
from ebnlang.source.wording import quote, quoted_listing


class Character:
    """The game itself performs the acts that flags report. Every other module is a state."""

    def __init__(
        self,
        network: Network,
        table: FlagTable,
        lapse: float,
        warn: Warn,
        template: str | None = None,
    ) -> None:
        """`template` stands in for the table's."""
        self._lapse = lapse
        self._reported = _reported_acts(network, table, warn)
        reported = {module.name for clauses in self._reported.values() for module in clauses}
        self._changes = {
            module.name: state_change(module.action, template or table.template)
            for module in network.modules
            if module.name not in reported
        }
        if not self._changes:
            raise UserError(f"{network.name} has no state to enter: flags report all of its acts")
        self._beliefs = Beliefs(network)  # a log gives no measures, so nothing is sensed
        self._mind = Mind(network)
        self._mind.step({})  # any kernel is compiled now, not when the first flag comes
        self._mind.reset()
        self._current: str | None = None
        self._chosen_on: dict[str, float] = {}  # the beliefs that led to it

    def own_acts(self) -> dict[str, str]:
        """The flag for each reported act, as the agent spells it."""
        return {_act_of(clauses[0]): flag for flag, clauses in self._reported.items() if clauses}

    def learn(self, flag: str, time: float) -> bool:
        """The act has happened, even if the agent did not believe that it could.

        Gives whether a belief has changed.
        """
        clauses = self._reported[flag]
        truths = self._beliefs.truths(time)
        fitting = [
            clause
            for clause in clauses
            if all(truths[each.proposition] != each.negated for each in clause.preconditions)
        ]
        effects = (effect.literal for clause in fitting or clauses[:1] for effect in clause.effects)
        self._beliefs.hold(effects, time + self._lapse)
        return self._beliefs.truths(time) != truths

    def step(self, time: float) -> str | None:
        """The script for a change of state, if there is one."""
        truths = self._beliefs.truths(time)
        selected = self._mind.step(truths)
        states = [name for name in selected if name in self._changes]
        best = max(states, key=self._mind.activation.__getitem__, default=None)
        if best is None and truths == self._chosen_on:
            return None  # a weak module pauses while the threshold falls again, and has not ended
        self._chosen_on = truths
        before, self._current = self._current, self._changes[best] if best else None
        return self._current if self._current != before else None


def _act_of(module: Module) -> str:
    return module.name.partition("#")[0]


def _reported_acts(network: Network, table: FlagTable, warn: Warn) -> dict[str, list[Module]]:
    """The paper's own table says IsReadyToAttack(OK) for its agent's IsReadyToAttack(ENEMY)."""
    acts: dict[str, list[Module]] = {}
    for module in network.modules:
        acts.setdefault(_act_of(module), []).append(module)
    reported = {}
    for flag, act in table.acts.items():
        meant = terms_like(act, acts)
        if len(meant) > 1:
            choice = quoted_listing(meant, "or")
            raise UserError(f"{table.path}: the act {quote(act)} could be {choice}; say which")
        reported[flag] = acts[meant[0]] if meant else []
    if not any(reported.values()):
        raise UserError(f"no flag in {table.path} reports an act of {network.name}; give a --table")
    for flag in (flag for flag, clauses in reported.items() if not clauses):
        warn(f"{network.name} has no act {quote(table.acts[flag])}, so {quote(flag)} does nothing")
    return reported
