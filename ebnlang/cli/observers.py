"""What `ebn run` attaches to a match for --trace, --view, --watch and --human."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import TYPE_CHECKING, cast

from ebnlang.agent.loop import Agent
from ebnlang.agent.pacing import Pacer
from ebnlang.agent.reloading import OnReload, Watcher
from ebnlang.cli.console import err, show_error, show_note
from ebnlang.cli.diagnostics import render, show_diagnostics
from ebnlang.source.diagnostic import CompileError, Diagnostic
from ebnlang.source.errors import UserError
from ebnlang.viewer.reload_report import ReloadReport

if TYPE_CHECKING:
    from ebnlang.shooter.match.human import Human
    from ebnlang.shooter.match.match import Match, Observer
    from ebnlang.shooter.view.play_server import PlayServer
    from ebnlang.trace.recording import Sink
    from ebnlang.trace.records import Header
    from ebnlang.viewer.live import LiveView

MOST_DIAGNOSTICS_ON_THE_PAGE = 3
OPENING_SECONDS = 10.0  # with --human, the match waits this long for its page


@contextmanager
def attach_observers(
    match: "Match",
    nets: Sequence[str],
    place: str,
    trace: Path | None,
    view: bool,
    watch: bool,
    human: "Human | None" = None,
) -> Iterator[list["Observer"]]:
    """`nets` has the NET of each seat, and `place` names a server. A human needs `view`."""
    observers: list[Observer] = []
    live = None
    with ExitStack() as stack:
        if trace or view:
            from ebnlang.shooter.match.recording import Recorder, header_of
            from ebnlang.trace.writing import trace_writer

            header = header_of(match, place)
            sinks: list[Sink] = []
            if trace:
                sinks.append(stack.enter_context(trace_writer(trace, header)).write)
            if view:
                live = stack.enter_context(_live_view(header, human))
                sinks.append(live.replay.add)
            observers.append(Recorder(match, sinks))
        if watch:
            observers.append(_reloader(match, nets, TerminalReloadReport(live)))
            show_watching(nets)
        if (view or watch) and match.game:  # a server keeps the time itself
            pacer = Pacer()
            observers.append(lambda played: pacer.wait_until(played.seconds))
        if human:
            server = cast("PlayServer", live)
            observers = [server.show, *observers, server.steer]
            _open_in_browser(server)
        yield observers


def _live_view(header: "Header", human: "Human | None") -> "LiveView":
    if human:
        from ebnlang.shooter.view.play_server import PlayServer

        return PlayServer(header, human)
    from ebnlang.shooter.view.match_view import MatchView
    from ebnlang.viewer.live import LiveView
    from ebnlang.viewer.replay import Replay

    live = LiveView(Replay(header, MatchView))
    show_address(live.url)
    return live


def _reloader(match: "Match", nets: Sequence[str], on_reload: OnReload) -> "Observer":
    watchers = {net: Watcher(net, on_reload) for net in nets}
    agents: dict[str, list[Agent]] = {net: [] for net in nets}
    for net, seat in zip(nets, match.seats, strict=True):
        agents[net].append(seat.agent)

    def poll(_: "Match") -> None:
        for net, watcher in watchers.items():
            watcher.poll(agents[net])

    poll(match)
    return poll


def _open_in_browser(server: "PlayServer") -> None:
    err.print(f"Play at {server.player_url}", style="bold", soft_wrap=True)
    # In a process of its own, so that a browser neither writes to our terminal nor dies of Ctrl-C.
    command = [sys.executable, "-I", "-m", "webbrowser", server.player_url]
    Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    server.was_opened.wait(OPENING_SECONDS)


def show_address(url: str) -> None:
    err.print(f"Watch it at {url}", style="bold", soft_wrap=True)


def show_watching(nets: Sequence[str]) -> None:
    names = ", ".join(dict.fromkeys(nets))
    show_note(f"Watching {names}: a save takes effect at once. Python files need a new run.")


class TerminalReloadReport(ReloadReport):
    """Shows each diagnostic with its source, as `ebn lint` does."""

    def show(self, outcome: str, error: UserError | None, warnings: Sequence[Diagnostic]) -> None:
        if isinstance(error, CompileError):
            show_diagnostics(error.diagnostics)
        elif error:
            show_error(str(error))
        show_diagnostics(warnings)
        show_note(outcome)

    def text_for_page(self, error: UserError) -> str:
        if not isinstance(error, CompileError):
            return str(error)
        shown = error.diagnostics[:MOST_DIAGNOSTICS_ON_THE_PAGE]
        return "\n".join(line.plain for each in shown for line in render(each)).rstrip()
