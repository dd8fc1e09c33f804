"""What a game gives the replay page."""

from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.packing import Intern

STATIC = files("ebnlang.viewer") / "static"

Mark = tuple[str, str]  # its kind, and what happened


class GameView:
    """Turns a game's part of a trace into data for its scripts. This base shows only the minds.

    Each step goes through `scene`, and then each of its turns through `marks`.
    """

    # They define the page's class GameView, which draws the data.
    scripts: Sequence[Traversable] = (STATIC / "any-game.js",)
    styles: Sequence[Traversable] = ()

    def __init__(self, header: Header) -> None:
        self.setting: dict[str, Any] = {}  # what stays the same from the first step to the last

    def scene(self, step: Step) -> Any:
        """What `pack` will need of this step."""

    def marks(self, turn: Turn) -> list[Mark]:
        """What this turn puts on its bot's timeline."""
        return []

    def pack(
        self, scenes: Sequence[Any], intern: Intern
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """Each frame of a chunk, and keys for the chunk's uncompressed part."""
        return [{} for _ in scenes], {}
