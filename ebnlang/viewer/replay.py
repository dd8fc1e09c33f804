"""The data of the replay page, built step by step: from a trace, or during play.

Frames are packed in chunks, which the page unpacks one at a time: the game's part, and the mind of
the chosen bot. A chunk's outlines are left uncompressed, since the timeline needs all of the match
at once.
"""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

from ebnlang.link.network import Network
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.game import GameView, Mark
from ebnlang.viewer.mind_frames import MindFrame, MindFramer, packed_minds
from ebnlang.viewer.packing import CHUNK_STEPS, InternTable, packed
from ebnlang.viewer.page_drawing import drawing_of


class Outline(NamedTuple):
    """What the timeline shows of one bot in one step."""

    drawing: int
    selected: list[int] | None  # the modules' indexes in the drawing; None if it made no cycle
    marks: list[Mark]


class Frame(NamedTuple):
    time: float
    scene: Any  # from the game's view
    outlines: list[Outline]
    minds: Sequence[MindFrame | None]


def _pack(first: int, frames: Sequence[Frame], game: GameView) -> dict[str, Any]:
    """`first` is the number of the first frame."""
    table = InternTable()
    scenes, uncompressed = game.pack([frame.scene for frame in frames], table.intern)
    return uncompressed | {
        "first": first,
        "times": [frame.time for frame in frames],
        "outlines": [frame.outlines for frame in frames],
        "scenes": packed(scenes, table),
        "minds": [*map(packed_minds, zip(*(frame.minds for frame in frames), strict=True))],
    }


class Replay:
    """One thread may add steps while others ask for them."""

    def __init__(self, header: Header, game: type[GameView] = GameView) -> None:
        self.game = game(header)
        self.setting = {"level": header.level, "bots": header.bots} | self.game.setting
        self._drawings: list[dict[str, Any]] = []
        self._drawing_numbers: dict[Network, int] = {}
        self._networks = list(header.networks)
        self._in_use = list(map(self._drawing_for, header.networks))
        self._framers = list(map(MindFramer, header.networks))
        self._lock = Lock()
        self._chunks: list[dict[str, Any]] = []
        self._unpacked: list[Frame] = []

    def since(self, step: int = 0, drawing: int = 0) -> dict[str, Any]:
        """For a page that has this many steps and drawings. A whole chunk replaces its pieces."""
        with self._lock:
            chunks, unpacked = self._chunks[step // CHUNK_STEPS :], self._unpacked.copy()
            packed_steps = len(self._chunks) * CHUNK_STEPS
        first = max(step, packed_steps)
        if rest := unpacked[first - packed_steps :]:
            chunks.append(_pack(first, rest, self.game))
        return {"drawings": self._drawings[drawing:], "chunks": chunks}

    def add(self, step: Step) -> None:
        bots = zip(self._framers, step.turns, strict=True)
        self.add_scene(step, [next(framer.frames([turn])) for framer, turn in bots])

    def add_scene(self, step: Step, minds: Sequence[MindFrame | None] = ()) -> None:
        """Without `minds`, the caller fills in that key of each chunk."""
        scene = self.game.scene(step)
        outlines = [self._outline(bot, turn) for bot, turn in enumerate(step.turns)]
        with self._lock:
            self._unpacked.append(Frame(step.time, scene, outlines, minds))
            if len(self._unpacked) == CHUNK_STEPS:
                first = len(self._chunks) * CHUNK_STEPS
                self._chunks.append(_pack(first, self._unpacked, self.game))
                self._unpacked = []

    def _outline(self, bot: int, turn: Turn) -> Outline:
        marks = self.game.marks(turn)
        if turn.network is not self._networks[bot]:
            self._networks[bot], self._in_use[bot] = turn.network, self._drawing_for(turn.network)
            marks.append(("reload", "the network was reloaded"))
        modules = enumerate(turn.network.modules)
        selected = [place for place, module in modules if module.name in turn.states]
        return Outline(self._in_use[bot], None if turn.inputs is None else selected, marks)

    def _drawing_for(self, network: Network) -> int:
        if network not in self._drawing_numbers:
            self._drawings.append(drawing_of(network, self._drawing_numbers))
            self._drawing_numbers[network] = len(self._drawings) - 1
        return self._drawing_numbers[network]
