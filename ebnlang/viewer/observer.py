"""`observe`: a trace, the live page and reload on save, for any mind or agent."""

import atexit
import os
from collections.abc import Callable
from contextlib import ExitStack
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Self

from numpy.typing import ArrayLike

from ebnlang.agent.faults import report_to_stderr
from ebnlang.agent.loop import Agent
from ebnlang.agent.reloading import OnReload, Watcher
from ebnlang.engine.errors import RefusalError
from ebnlang.engine.mind import Mind
from ebnlang.trace.notes import NotesPart, as_png
from ebnlang.trace.reading import read_trace
from ebnlang.trace.recording import MindRecorder, Sink
from ebnlang.trace.records import Header
from ebnlang.trace.writing import TraceWriter, trace_writer
from ebnlang.viewer.reload_report import ReloadReport

if TYPE_CHECKING:
    from ebnlang.viewer.live import LiveView

_Path = str | os.PathLike[str]
_NOTEBOOK_PIXELS = 680


def observe(
    subject: Mind | Agent,
    trace: _Path | None = None,
    view: bool = False,
    watch: bool | _Path = False,
) -> "Observer":
    """Record every step of a mind or an agent from now on, until the observer is closed.

    `trace` is a file for `ebn view`, and `view` serves the live page. `watch` reloads the network
    when it is saved: from the file that it was loaded from, or from the one that is named.
    """
    observer = Observer(subject, trace, view, watch)
    if view:
        report_to_stderr(f"Watch it at {observer.url}")
    return observer


class Observer:
    """`place` names the game on the page. `report` makes the callback for reloads."""

    def __init__(
        self,
        subject: Mind | Agent,
        trace: _Path | None,
        view: bool,
        watch: bool | _Path,
        place: str = "",
        report: Callable[["LiveView | None"], OnReload] = ReloadReport,
        more_sinks: tuple[Sink, ...] = (),
    ) -> None:
        if not isinstance(subject, Mind | Agent):
            raise TypeError(f"observe takes a Mind or an Agent, not {subject!r:.60}")
        self._mind = mind = subject if isinstance(subject, Mind) else subject.mind
        if mind._listener:
            raise RefusalError("this mind has an observer already: close that one first")
        network = mind.network
        net = network.path if watch is True else watch and Path(watch)
        if net is None:
            raise RefusalError(
                "this network came from no file: name the one to watch, as watch=PATH"
            )
        header = Header(place or network.name, [network.name], [network], NotesPart())
        self._trace = None if trace is None else Path(trace).absolute()
        self._writer: TraceWriter | None = None
        self._live: LiveView | None = None
        sinks: list[Sink] = []
        with ExitStack() as stack:
            if trace is not None:
                self._writer = stack.enter_context(trace_writer(Path(trace), header))
                sinks.append(self._writer.write)
            if view:
                self._live = stack.enter_context(_live_view(header))
                sinks.append(self._live.replay.add)
            watcher = Watcher(str(net), report(self._live)) if net else None
            self._recorder = MindRecorder(mind, [*sinks, *more_sinks], self, watcher)
            self._is_recording = bool(sinks)
            mind._listener = self._recorder
            self._stack = stack.pop_all()
        atexit.register(self.close)  # or a script that never closes it would lose its last steps

    @property
    def url(self) -> str | None:
        """Of the live page, if there is one."""
        return self._live.url if self._live else None

    def note(self, text: object) -> None:
        """Show this on the page, from the next step that ends."""
        if self._is_recording:
            self._recorder.notes.append(str(text))

    def picture(self, pixels: ArrayLike) -> None:
        """Show this on the page, as a note is: an array by row, column and colour."""
        if self._is_recording:
            self._recorder.picture = as_png(pixels)

    def close(self) -> None:
        atexit.unregister(self.close)
        if self._mind._listener is self._recorder:
            self._mind._listener, self._is_recording = None, False
            with self._stack:
                self._recorder.finish()
            self._writer = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = "open" if self._mind._listener is self._recorder else "closed"
        parts = [f"{state} observer of {self._mind.network.name}", self._trace, self.url]
        return f"<{', '.join(map(str, filter(None, parts)))}>"

    def _repr_html_(self) -> str | None:
        """In a notebook, the page of the steps so far. The live page refuses to be framed."""
        from ebnlang.viewer.notes_view import NotesView
        from ebnlang.viewer.page import page_of, replay_page

        if self._writer:
            self._writer.flush()
        is_live = self._live and not self._live.is_over
        link = f'<p><a href="{self.url}" target="_blank">The live page</a></p>' if is_live else ""
        if self._live and (so_far := self._live.replay.since())["chunks"]:
            page = page_of(self._live.replay, so_far)
        elif self._trace and (recorded := read_trace(self._trace, NotesPart)).steps:
            page = replay_page(recorded, NotesView)
        else:
            return link or None
        size = f'width="100%" height="{_NOTEBOOK_PIXELS}"'
        return f'{link}<iframe sandbox="allow-scripts" {size} srcdoc="{escape(page)}"></iframe>'


def _live_view(header: Header) -> "LiveView":
    from ebnlang.viewer.live import LiveView  # only a page needs a server
    from ebnlang.viewer.notes_view import NotesView
    from ebnlang.viewer.replay import Replay

    return LiveView(Replay(header, NotesView))
