"""Feeds a trace's inputs to the engine again."""

from ebnlang.engine.mind import Mind
from ebnlang.link.network import Network
from ebnlang.trace.records import Turn


class Replay:
    """A mind that goes through one bot's turns, with its deaths and reloads, as the bot's did."""

    def __init__(self, network: Network) -> None:
        self.mind = Mind(network)

    def take(self, turn: Turn) -> tuple[str, ...]:
        """The modules that the engine selects: none in a turn that was no cycle."""
        if turn.network is not self.mind.network:
            self.mind.adopt(turn.network)
        if turn.inputs is None:
            return ()
        if turn.fresh:
            self.mind.reset()
        return self.mind.step(turn.inputs)
