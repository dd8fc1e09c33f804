"""Listens to a mind, and turns what happens to it into the steps of a trace.

A replay feeds the inputs to another mind. So all else that changes a mind is recorded too: a reset,
a reported outcome, and after any other change, or on joining in mid-game, its whole state.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ebnlang.agent.loop import CYCLES_A_SECOND, Agent
from ebnlang.agent.reloading import Watcher
from ebnlang.agent.runner import report_outcomes
from ebnlang.engine.mind import Mind
from ebnlang.trace.notes import Notes
from ebnlang.trace.records import Step, Turn

Sink = Callable[[Step], None]

# A NamedTuple's own constructor is Python, and takes twice as long.
_new_tuple = tuple.__new__


class MindRecorder:
    """A mind's `Listener`. With a `watcher`, it also reloads the network before each step."""

    def __init__(
        self,
        mind: Mind,
        sinks: Sequence[Sink],
        observer: object = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.observer = observer
        self.notes: list[str] = []  # for the next step
        self.picture: bytes | None = None
        self._mind, self._sinks, self._watcher = mind, sinks, watcher
        self._scene = Notes()
        self._is_in_agent_step = False  # whose turn is written once its behaviours have run
        self._records_outcomes = True
        self._is_fresh = False
        self._snapshot: dict[str, Any] | None = None
        self._outcomes: list[tuple[str, bool]] = []
        self._time, self._cycles = 0.0, 0
        self._offset: float | None = None  # from the game's time to the trace's
        self._turn = Turn("", mind.network, False, None, {})
        self.state_replaced(is_reset=False)

    def before_step(self, stepper: Mind | Agent) -> None:
        if stepper is self._mind and self._is_in_agent_step:
            return
        if self._watcher:
            self._watcher.poll(
                [stepper]
            )  # an agent must adopt a network itself, not its mind alone
        self._is_in_agent_step = stepper is not self._mind

    def stepped(self, inputs: dict[str, float], selected: Sequence[str]) -> None:
        states = {} if self._is_in_agent_step else dict.fromkeys(selected, "")
        fresh, snapshot, outcomes = self._is_fresh, self._snapshot, self._outcomes or ()
        self._turn = _new_tuple(
            Turn, ("", self._network, fresh, inputs, states, None, snapshot, outcomes)
        )
        if fresh or snapshot or outcomes:
            self._is_fresh, self._snapshot, self._outcomes = False, None, []
        if not self._is_in_agent_step:
            # A mind has no clock. Its agent, if it has one, may have moved the time on.
            self._time = max(self._time, self._cycles / CYCLES_A_SECOND)
            self._cycles += 1
            self._write(self._turn)

    def acted(self, states: dict[str, str], time: float) -> None:
        """The end of an agent's step. A replay takes these outcomes from the states."""
        self._is_in_agent_step = self._records_outcomes = False
        report_outcomes(self._mind, states)
        self._records_outcomes = True
        # A game's clock may start anywhere, and start again with each episode.
        if self._offset is None:
            self._offset = self._time - time
        elif time + self._offset < self._time:
            self._offset = self._time + 1 / CYCLES_A_SECOND - time
        self._time = round((time + self._offset) * 1e6) / 1e6
        self._turn.states.update(states)
        self._write(self._turn)

    def reported(self, module: str, worked: bool) -> None:
        if self._records_outcomes:
            self._outcomes.append((module, worked))

    def state_replaced(self, is_reset: bool) -> None:
        self._network = self._mind.network
        self._is_fresh |= is_reset
        self._snapshot = None if is_reset or not self._sinks else self._mind.snapshot()
        self._outcomes = []

    def finish(self) -> None:
        """Keep what the game said after its last step."""
        if self.notes or self.picture != self._scene.picture:
            self._write(Turn("", self._turn.network, False, None, {}))

    def _write(self, turn: Turn) -> None:
        if self.notes or self._scene.notes or self.picture is not self._scene.picture:
            self._scene, self.notes = Notes(self.notes or (), self.picture), []
        step = _new_tuple(Step, (self._time, [turn], self._scene))
        for sink in self._sinks:
            sink(step)
