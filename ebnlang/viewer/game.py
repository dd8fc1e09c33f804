"""What a game gives the replay page."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from ebnlang.trace.records import Header, Step, Turn

STATIC = files("ebnlang.viewer") / "static"

# Enters values in a chunk's table, where each is stored once, and gives their indexes.
Intern = Callable[[Iterable[Hashable]], list[int]]


class GameView:
    """Turns a game's part of a trace into data for its scripts. This base shows only the minds.

    Each step goes through `scene`, and then each of its turns through `marks` and `details`.
    """

    # They define the page's class GameView, which draws the data.
    scripts: Sequence[Traversable] = (STATIC / "any-game.js",)
    styles: Sequence[Traversable] = ()
    # Whether a network whose rows would outgrow the screen is set in lines instead.
    fits_the_screen = True

    def __init__(self, header: Header) -> None:
        self.setting: dict[str, Any] = {}  # what stays the same from the first step to the last

    def scene(self, step: Step) -> Any:
        """What `pack` will need of this step."""

    def marks(self, turn: Turn) -> list[str]:
        """The kinds of mark that this turn puts on its bot's timeline."""
        return []

    def details(self, bot: int, time: float, turn: Turn) -> dict[str, Any]:
        """Keys to add to the bot's part of a frame."""
        return {}

    def pack(
        self, scenes: Sequence[Any], intern: Intern
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """Keys to add to each frame of a chunk, and keys for the chunk's uncompressed part."""
        return [{} for _ in scenes], {}
