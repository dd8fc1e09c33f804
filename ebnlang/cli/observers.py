"""What `ebn run` attaches to a match for --trace, --view, --watch and --human."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ebnlang.agent.pacing import Pacer
from ebnlang.agent.reloading import watchers
from ebnlang.cli.console import err, show_error, show_note
from ebnlang.cli.diagnostics import render, show_diagnostics
from ebnlang.source.diagnostic import CompileError, Diagnostic
from ebnlang.source.errors import UserError
from ebnlang.source.wording import counted

if TYPE_CHECKING:
    from ebnlang.shooter.match.human import Human
    from ebnlang.shooter.match.match import Match, Observer
    from ebnlang.viewer.live import LiveView

MOST_DIAGNOSTICS_ON_THE_PAGE = 3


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
    live = played_in = None
    with ExitStack() as stack:
        if trace or view:
            from ebnlang.shooter.match.recording import Recorder, header_of
            from ebnlang.trace.recording import Sink
            from ebnlang.trace.writing import trace_writer

            header = header_of(match, place)
            sinks: list[Sink] = []
            if trace:
                sinks.append(stack.enter_context(trace_writer(trace, header)).write)
            if human:
                from ebnlang.shooter.view.play_server import PlayServer

                played_in = stack.enter_context(PlayServer(header, human))
                observers.append(played_in.show)
            elif view:
                from ebnlang.shooter.view.match_view import MatchView
                from ebnlang.viewer.live import LiveView
                from ebnlang.viewer.replay import Replay

                live = stack.enter_context(LiveView(Replay(header, MatchView)))
                show_address(live.url)
            if live := live or played_in:
                sinks.append(live.replay.add)
            observers.append(Recorder(match, sinks))
        if watch:
            observers += watchers(nets, [seat.agent for seat in match.seats], ReloadReport(live))
            show_note(f"Watching {', '.join(dict.fromkeys(nets))}: save to change the bot.")
        if (view or watch) and match.game:  # a server keeps the time itself
            pacer = Pacer()
            observers.append(lambda played: pacer.wait_until(played.seconds))
        if played_in:
            from ebnlang.cli.human import open_page

            observers.append(played_in.steer)
            open_page(played_in)
        yield observers


def show_address(url: str) -> None:
    err.print(f"Watch it at {url}", style="bold", soft_wrap=True)


class ReloadReport:
    """Reports each reload in the terminal, and keeps its errors or warnings on the live page."""

    def __init__(self, live: "LiveView | None") -> None:
        self._live = live
        self._broken: dict[str, str] = {}
        self._warned: dict[str, str] = {}

    def __call__(self, net: str, error: UserError | None, warnings: Sequence[Diagnostic]) -> None:
        self._broken.pop(net, None)
        self._warned.pop(net, None)
        if error is None:
            outcome = f"Reloaded {net}."
            if warnings:
                outcome = f"Reloaded {net}, with {counted(len(warnings), 'warning')}."
                show_diagnostics(warnings)
                # A line each, since they stay on the page for as long as they are not mended.
                self._warned[net] = "\n".join([outcome, *map(str, warnings)])
        else:
            if isinstance(error, CompileError):
                show_diagnostics(error.diagnostics)
                shown = error.diagnostics[:MOST_DIAGNOSTICS_ON_THE_PAGE]
                reason = "\n".join(line.plain for each in shown for line in render(each))
            else:
                show_error(reason := str(error))
            outcome = f"{net} was not reloaded; the old network plays on."
            self._broken[net] = f"{outcome}\n{reason}".rstrip()
        show_note(outcome)
        if self._live:
            self._live.notice = "\n\n".join(self._broken.values())
            self._live.warning = "\n\n".join(self._warned.values())
