"""The data of the replay page, built step by step: from a trace, or during play.

Each bot's inputs go through the engine again, which explains every cycle. Frames are packed
in chunks, which the page unpacks one at a time. A chunk's outlines are left uncompressed, since the
timeline needs all of the match at once. In the rest, whatever repeats is kept once in a table.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from threading import Lock
from typing import Any, NamedTuple

from ebnlang.engine.explain.records import CycleExplanation, Explanation, number
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Network
from ebnlang.trace.lines import encode
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.game import GameView
from ebnlang.viewer.page_drawing import Drawing

LEAST_FLOW_SHOWN = 0.005
CHUNK_STEPS = 50  # few enough to unpack within one frame of the screen
_ZLIB_LEVEL = 3  # the default takes three times as long, to save a fifth of the size


class Outline(NamedTuple):
    """What the timeline shows of one bot in one step."""

    drawing: int
    selected: list[int] | None  # the modules' indexes in the drawing; None while it is dead
    marks: list[str]


class Frame(NamedTuple):
    time: float
    scene: Any  # from the game's view
    outlines: list[Outline]
    bots: list[dict[str, Any]]


def _pack(first: int, frames: Sequence[Frame], game: GameView) -> dict[str, Any]:
    """`first` is the number of the first frame."""
    table: dict[Hashable, int] = {}

    def intern(values: Iterable[Hashable]) -> list[int]:
        return [table.setdefault(value, len(table)) for value in values]

    packed, uncompressed = game.pack([frame.scene for frame in frames], intern)
    for keys, frame in zip(packed, frames, strict=True):
        keys["bots"] = [each | {"words": intern(each.get("words", ()))} for each in frame.bots]
    content = zlib.compress(encode({"table": list(table), "frames": packed}), _ZLIB_LEVEL)
    return uncompressed | {
        "first": first,
        "times": [frame.time for frame in frames],
        "outlines": [frame.outlines for frame in frames],
        "content": base64.b64encode(content).decode(),
    }


class Replay:
    """One thread may add steps while others ask for them."""

    def __init__(self, header: Header, game: type[GameView] = GameView) -> None:
        self.game = game(header)
        self.setting = {"level": header.level, "bots": header.bots} | self.game.setting
        self.disagreements = 0  # cycles in which the engine now selects otherwise than it did
        self._drawings: list[Drawing] = []
        self._drawing_numbers: dict[Network, int] = {}
        self._in_use = list(map(self._drawing_for, header.networks))
        self._minds = list(map(Mind, header.networks))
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
        return {"drawings": [each.data for each in self._drawings[drawing:]], "chunks": chunks}

    def add(self, step: Step) -> None:
        frame = Frame(step.time, self.game.scene(step), [], [])
        for bot, turn in enumerate(step.turns):
            frame.outlines.append(self._outline(bot, turn))
            frame.bots.append(self.game.details(bot, step.time, turn) | self._explain(bot, turn))
        with self._lock:
            self._unpacked.append(frame)
            if len(self._unpacked) == CHUNK_STEPS:
                first = len(self._chunks) * CHUNK_STEPS
                self._chunks.append(_pack(first, self._unpacked, self.game))
                self._unpacked = []

    def _outline(self, bot: int, turn: Turn) -> Outline:
        marks = self.game.marks(turn)
        if turn.network is not self._minds[bot].network:
            self._in_use[bot] = self._drawing_for(turn.network)
            marks.append("reload")
        modules = enumerate(turn.network.modules)
        selected = [place for place, module in modules if module.name in turn.states]
        return Outline(self._in_use[bot], None if turn.inputs is None else selected, marks)

    def _explain(self, bot: int, turn: Turn) -> dict[str, Any]:
        mind = self._minds[bot]
        self.disagreements += set(turn.rerun(mind)) != turn.states.keys()
        if turn.inputs is None:
            return {}
        cycle = mind.explain()
        return {
            "inputs": [(name, number(value)) for name, value in turn.inputs.items()],
            "truths": _rounded(cycle.truths),
            "importance": _rounded(cycle.importance),
            "moods": _rounded(cycle.moods),
            "summary": cycle.summary,
            "modules": [
                (_shown(why), why.verdict, turn.states.get(why.module)) for why in cycle.modules
            ],
            "flows": _flows(cycle, self._drawings[self._in_use[bot]]),
            "words": list(map(str, cycle.modules)),
        }

    def _drawing_for(self, network: Network) -> int:
        if network not in self._drawing_numbers:
            self._drawing_numbers[network] = len(self._drawings)
            self._drawings.append(Drawing(network, self._drawings, self.game.fits_the_screen))
        return self._drawing_numbers[network]


def _rounded(values: Mapping[str, float]) -> list[tuple[str, float]]:
    return [(name, round(value, 2)) for name, value in values.items()]


def _shown(why: Explanation) -> float:
    """Under `planned`, the worth of a long way counts however small it is."""
    return round(why.activation, 2) or (float(f"{why.activation:.1g}") if why.planned else 0.0)


def _flows(cycle: CycleExplanation, drawing: Drawing) -> list[tuple[int, float]]:
    """The links that carried activation, each with how much, over all the goals."""
    carried: dict[int | None, float] = defaultdict(float)
    for why in cycle.modules:
        for share in why.shares:
            if share.kind:
                identity = share.source, why.module, share.literal, share.kind
                least = 2 * LEAST_FLOW_SHOWN if why.planned else 0.0
                carried[drawing.link_numbers.get(identity)] += max(abs(share.term), least)
    return [
        (link, round(amount, 2))
        for link, amount in carried.items()
        if link is not None and amount >= LEAST_FLOW_SHOWN
    ]
