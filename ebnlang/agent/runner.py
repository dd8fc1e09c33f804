"""The life cycle of behaviours: started, stepped, paused and closed."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import TYPE_CHECKING, Any

from ebnlang.agent.binding import Binding, bind_action
from ebnlang.agent.decorators import NOT_ASYNC, find_providers
from ebnlang.agent.faults import Faults, Reporter, calls_user_code, report_to_stderr
from ebnlang.link.network import Module, Network, fits
from ebnlang.source.names import did_you_mean, functor, other_functors
from ebnlang.source.wording import plain_str

if TYPE_CHECKING:
    from ebnlang.engine.mind import Mind

# How long a paused behaviour is kept: long enough for a dodge, short enough that its data is not
# stale.
LONGEST_PAUSE_SECONDS = 2.0

FINISHED = "FINISHED"
FAILED = "FAILED"

_FORGOT_FROM = "yielded a generator, which does not run: write `yield from`"


class Failed(Exception):  # noqa: N818 (it is a behaviour's outcome, and no fault)
    """A behaviour raises this to give up: its state is FAILED, and nothing is printed."""

    __module__ = "ebnlang.agent"


def report_outcomes(mind: "Mind", states: Mapping[str, str]) -> None:
    """Tell the mind of each run that has ended."""
    for module, state in states.items():
        if state in (FINISHED, FAILED):
            mind.report(module, worked=state == FINISHED)


@dataclass(slots=True)
class _Run:
    steps: Iterator[object]
    selected_at: float
    is_closed: bool = False


class Runner:
    """Steps the behaviour of each selected module once a cycle, passing it `bot`.

    A behaviour or its clean-up may call `reset` or `adopt`, so any call of one may change `_runs`.
    """

    def __init__(
        self,
        network: Network,
        behaviours: Iterable[Callable[..., Any]],
        bot: object,
        *,
        patience: float = LONGEST_PAUSE_SECONDS,
        report: Reporter = report_to_stderr,
    ) -> None:
        self._actions = find_providers("action", behaviours)
        self._bot = bot
        self._patience = patience
        self._faults = Faults(report)
        self._runs: dict[str, _Run] = {}
        self._bindings: dict[str, Binding] = {}
        self._dropped: set[str] = set()  # modules that only earlier networks had
        self.adopt(network)

    def step(self, selected: Sequence[str], time: float) -> dict[str, str]:
        """Run the selected modules, and give the state that each is now in."""
        for name in [*self._runs]:
            if name in selected or (run := self._runs.get(name)) is None:
                continue
            if time < run.selected_at:  # the clock went back, as when a saved game is loaded
                run.selected_at = time
            if time - run.selected_at > self._patience or self._is_displaced(name, selected):
                self._close(name)
        states = {}
        for name in selected:  # before Python 3.12, a comprehension costs a call
            states[name] = self._advance(name, time)
        return states

    def reset(self) -> None:
        """Close every behaviour, as when the bot dies."""
        for name in list(self._runs):
            self._close(name)

    def adopt(self, network: Network) -> None:
        """Change networks. Behaviours of modules that keep their action and arguments go on."""
        bindings = {module.name: self._bind(network, module) for module in network.modules}
        before, self._bindings = self._bindings, bindings
        self._dropped = (self._dropped | before.keys()) - bindings.keys()
        self._modules = {module.name: module for module in network.modules}
        # A measured amount is not known here, so assume that any rival uses all of it.
        self._amounts = {
            resource.name: 0.0 if isinstance(resource.amount, str) else resource.amount
            for resource in network.resources
        }
        for name in list(self._runs):
            if name not in bindings or not bindings[name].runs_as(before[name]):
                self._close(name)

    def _bind(self, network: Network, module: Module) -> Binding:
        if binding := bind_action(self._actions, network, module):
            return binding
        name, known = functor(module.action), (each.name for each in self._actions.values())
        meant = did_you_mean(name, other_functors(name, known))
        raise ValueError(f"no behaviour is marked as the action {name}{meant}")

    def _is_displaced(self, name: str, selected: Sequence[str]) -> bool:
        """Whether the selected modules leave too little of a resource that this one uses."""
        if self._bindings[name].provider.resumes:
            return False
        taken: Counter[str] = Counter()
        for rival in selected:
            if rival not in self._dropped:
                taken.update({use.resource: use.amount for use in self._modules[rival].uses})
        return any(
            use.resource in taken
            and not fits(use.amount, self._amounts[use.resource] - taken[use.resource])
            for use in self._modules[name].uses
        )

    @calls_user_code("module")
    def _advance(self, name: str, time: float) -> str:
        run = self._runs.get(name)
        try:
            if run is None:
                if name in self._dropped:  # by an `adopt` earlier in this step
                    return ""
                binding = self._bindings[name]
                steps = binding.function(self._bot, *binding.arguments)
                if not isinstance(steps, Iterator):  # a plain function: it has done its one step
                    if steps is not None:
                        _refuse_async(steps)
                    return FINISHED
                run = self._runs[name] = _Run(steps, time)
            run.selected_at = time
            try:
                state = next(run.steps)
            except StopIteration:
                self._runs.pop(name, None)
                return FINISHED
            if type(state) is not str:
                # Only a warning: a behaviour that does this ran in 0.1, and has to keep running.
                if isinstance(state, GeneratorType):
                    self._faults.warn(f"module {name} {_FORGOT_FROM}")
                    state = None
                state = "" if state is None else plain_str(state)
        except Exception as error:
            self._note_fault(name, error)
            self._runs.pop(name, None)
            if run:
                self._clean_up(name, run)
            return FAILED
        except BaseException:
            self._runs.pop(name, None)  # a host that plays on must not find it FINISHED
            raise
        if run.is_closed:
            self._clean_up(name, run)
        return state

    def _close(self, name: str) -> None:
        if run := self._runs.pop(name, None):
            run.is_closed = True
            # One that is running cannot be closed until it yields, and `_advance` does that.
            if not (isinstance(run.steps, GeneratorType) and run.steps.gi_running):
                self._clean_up(name, run)

    @calls_user_code("module")
    def _clean_up(self, name: str, run: _Run) -> None:
        steps, run.steps = run.steps, iter(())
        try:
            if isinstance(steps, Generator):
                steps.close()
        except Exception as error:
            self._note_fault(name, error)

    def _note_fault(self, name: str, error: Exception) -> None:
        if not isinstance(error, Failed):
            self._faults.note(f"module {name}", error)


def _refuse_async(returned: object) -> None:
    """A wrapper hides an `async def` from the check before play."""
    if isinstance(returned, CoroutineType):
        returned.close()  # or Python would warn of it too
    if isinstance(returned, (CoroutineType, AsyncGeneratorType)):
        raise TypeError(f"its function {NOT_ASYNC}")
