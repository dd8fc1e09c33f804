"""What a trace holds, once read. `lines.py` has its form in a file.

A header's `game`, a step's `scene` and a turn's `activity` are the game's part. Only the game
looks inside them.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ebnlang.agent.runner import report_outcomes
from ebnlang.link.network import Network
from ebnlang.trace.lines import GamePart

if TYPE_CHECKING:
    from ebnlang.engine.mind import Mind


class Header(NamedTuple):
    level: str  # the name of the place where they played
    bots: list[str]  # their names
    networks: list[Network]  # as they began
    game: GamePart = GamePart()


class Turn(NamedTuple):
    """One bot's part in a step. It is a cycle of the bot's mind unless `inputs` is None."""

    player: str  # the id of its body in the game
    network: Network  # the same object until it is reloaded
    fresh: bool  # the mind was reset before this cycle
    inputs: dict[str, float] | None  # None while the bot is dead
    states: dict[str, str]  # of the selected modules, in declaration order
    activity: Any = None
    snapshot: dict[str, Any] | None = None  # the state that it was given before this cycle
    outcomes: Sequence[tuple[str, bool]] = ()  # reported since then, beside those in `states`

    @property
    def selected(self) -> tuple[str, ...]:
        return tuple(self.states)

    def rerun(self, mind: "Mind") -> tuple[str, ...]:
        """Repeat this turn, with its reload, reset and outcomes, in a mind that has had the rest.

        Gives the modules that the engine selects: none in a turn that was no cycle.
        """
        if self.network is not mind.network:
            mind.adopt(self.network)
        if self.inputs is None:
            return ()
        if self.snapshot is not None:
            mind.restore(self.snapshot)
        elif self.fresh:
            mind.reset()
        for module, worked in self.outcomes:
            mind.report(module, worked)
        selected = mind.step(self.inputs)
        report_outcomes(mind, self.states)
        return selected


class Step(NamedTuple):
    time: float  # game seconds since play began
    turns: list[Turn]  # one for each bot
    scene: Any = None


class Trace(NamedTuple):
    header: Header
    steps: list[Step]
    cut_off: bool = False  # its last line was incomplete, and has been left out


def blank_step(header: Header) -> Step:
    """What the first step is compared with, since a line holds only what has changed."""
    game = header.game
    turns = [Turn("", each, False, None, {}, game.blank_activity) for each in header.networks]
    return Step(0.0, turns, game.blank_scene)
