"""Makes the replay page: the files in `static/` and a film, as one HTML file."""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from ebnlang.source.errors import UserError
from ebnlang.source.progress import Progress, unseen
from ebnlang.trace.lines import encode
from ebnlang.trace.records import Trace
from ebnlang.viewer.film import REEL_STEPS, Film

_STYLE = re.compile(r'<link rel="stylesheet" href="([\w.]+)">')
_SCRIPT = re.compile(r'<script src="([\w.]+)"></script>')
_DATA = "<!-- the match -->"


def page_of(data: dict[str, Any]) -> str:
    page = _STYLE.sub(lambda link: f"<style>\n{_static(link[1])}</style>", _static("index.html"))
    page = _SCRIPT.sub(lambda script: f"<script>\n{_static(script[1])}</script>", page)
    # With no "<" in it, nothing that a name or a chat holds can end the element.
    text = encode(data).decode().replace("<", "\\u003c")
    return page.replace(_DATA, f'<script id="match" type="application/json">{text}</script>')


def replay_page(
    trace: Trace,
    progress: Progress = unseen,
    warn: Callable[[str], None] = lambda _: None,
) -> str:
    if not trace.steps:
        raise UserError("the trace ends before its first step, so there is nothing to show")
    film = Film(trace.header)
    for done, step in enumerate(trace.steps):
        if done % REEL_STEPS == 0:
            progress("Explaining each cycle", done, len(trace.steps))
        try:
            film.add(step)
        except UserError as error:
            raise UserError(f"the trace cannot be replayed at {step.time:g} s: {error}") from error
    notes = []
    if trace.cut_off:
        notes.append(f"the trace was cut off after {trace.steps[-1].time:g} s")
    if film.disagreements:
        notes.append(
            f"the engine now selects otherwise than the trace in {film.disagreements:,} of its "
            "cycles; the timeline is the trace's, and the explanations are the engine's"
        )
    for note in notes:
        warn(note)
    return page_of(film.setting() | film.since() | {"notice": "\n".join(notes)})


def _static(name: str) -> str:
    return files("ebnlang.viewer").joinpath("static", name).read_text(encoding="utf-8")
