"""Makes the replay page: the files in `static/`, the game's scripts and the data, in one file."""

import re
from collections.abc import Callable
from importlib.resources.abc import Traversable
from typing import Any

from ebnlang.source.errors import UserError
from ebnlang.source.progress import Progress, ignore_progress
from ebnlang.trace.lines import encode
from ebnlang.trace.records import Trace
from ebnlang.viewer.game import STATIC, GameView
from ebnlang.viewer.mind_packs import packing_minds
from ebnlang.viewer.replay import Replay

_STYLE = re.compile(r'<link rel="stylesheet" href="([\w.]+)">')
_SCRIPT = re.compile(r'<script src="([\w.]+)"></script>')
_GAME_SCRIPTS = "<!-- the game's scripts -->"
_DATA = "<!-- the match -->"
_STAGE = "Explaining each cycle"


def page_of(replay: Replay, more: dict[str, Any]) -> str:
    """The page's data is the replay's setting and `more`."""
    page = _read(STATIC / "index.html")
    page = _STYLE.sub(lambda link: _style(STATIC / link[1]), page)
    page = _SCRIPT.sub(lambda script: _script(STATIC / script[1]), page)
    own = [*map(_style, replay.game.styles), *map(_script, replay.game.scripts)]
    page = page.replace(_GAME_SCRIPTS, "\n".join(own))
    # "<" is escaped, so that no name or chat message can end the script element.
    text = encode(replay.setting | more).decode().replace("<", "\\u003c")
    return page.replace(_DATA, f'<script id="match" type="application/json">{text}</script>')


def replay_page(
    trace: Trace,
    game: type[GameView] = GameView,
    progress: Progress = ignore_progress,
    warn: Callable[[str], None] = lambda _: None,
    processes: int = 1,
) -> str:
    if not trace.steps:
        raise UserError("the trace ends before its first step, so there is nothing to show")
    replay = Replay(trace.header, game)
    packs: list[list[str]] = [[] for _ in trace.header.bots]
    disagreements = 0
    progress(_STAGE, 0, 1)
    with packing_minds(trace, processes) as results:
        for step in trace.steps:
            replay.add_scene(step)
        data = replay.since()
        for result in results:
            packs[result.bot] += result.packs
            disagreements += result.disagreements
            progress(_STAGE, sum(map(len, packs)), len(packs) * len(data["chunks"]))
    for chunk, *minds in zip(data["chunks"], *packs, strict=True):
        chunk["minds"] = minds
    warnings = []
    if trace.cut_off:
        warnings.append(f"the trace was cut off after {trace.steps[-1].time:g} s")
    if disagreements:
        warnings.append(
            f"the engine now selects otherwise than the trace in {disagreements:,} of its "
            "cycles; the timeline is the trace's, and the explanations are the engine's"
        )
    for warning in warnings:
        warn(warning)
    return page_of(replay, data | {"warning": "\n".join(warnings)})


def _style(file: Traversable) -> str:
    return f"<style>\n{_read(file)}</style>"


def _script(file: Traversable) -> str:
    return f"<script>\n{_read(file)}</script>"


def _read(file: Traversable) -> str:
    return file.read_text(encoding="utf-8")
