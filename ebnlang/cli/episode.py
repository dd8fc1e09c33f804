"""`ebn run --game`: one episode of a game of the user's."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ebnlang.agent.episodes import GameError, GameFile
from ebnlang.agent.loop import Agent
from ebnlang.agent.pacing import Pacer
from ebnlang.cli.console import playing, show_json, show_note, show_plain, show_warning
from ebnlang.cli.observers import TerminalReloadReport, show_address, show_watching
from ebnlang.cli.user_code import load_user_files
from ebnlang.loading import locate
from ebnlang.source.wording import counted
from ebnlang.source.working_folder import working_folder, working_in
from ebnlang.trace.writing import RecordingError
from ebnlang.viewer.observer import Observer


def run_episode(
    net: str,
    files: Sequence[Path],
    seed: int,
    trace: Path | None,
    view: bool,
    watch: bool,
    as_json: bool,
) -> None:
    """The game's file is the first of `files`."""
    own, their_folder = load_user_files(files)
    game = GameFile(own, str(files[0]))
    [network] = game.load_playable([net])
    agents: list[Agent] = []
    faults: list[str] = []

    def report(fault: str) -> None:
        faults.append(fault)
        show_warning(fault)

    with playing(), ExitStack() as stack:

        @working_in(working_folder())
        def attach(agent: Agent) -> None:
            agents.append(agent)
            source = watch and locate(net)
            if len(agents) == 2 and (trace or view):
                show_warning("the game makes several agents, and only the first is recorded")
            if len(agents) == 1 and (trace or view or watch):
                pacer = Pacer()
                pace = ((lambda step: pacer.wait_until(step.time)),) if view or watch else ()
                place = files[0].stem
                observer = Observer(agent, trace, view, source, place, TerminalReloadReport, pace)
                if url := stack.enter_context(observer).url:
                    show_address(url)
                if watch:
                    show_watching([net])
            elif watch:
                stack.enter_context(Observer(agent, None, False, source, report=lambda _: _silent))

        try:
            with working_in(their_folder):
                score = game.play(network, seed, report, attach)
        except GameError as failure:
            if isinstance(failure.__cause__, RecordingError):
                raise failure.__cause__ from None
            if failure.details:
                show_note(failure.details.rstrip())
            raise
    if not agents:
        show_warning("the game never called make_agent, so the network did not play")
    if faults:
        show_warning(f"the episode was played with {counted(len(faults), 'fault')}, shown above")
    if as_json:
        show_json({"score": score})
    else:
        show_plain(f"{network.name} scored {score:g}.")


def _silent(*_: object) -> None:
    """The first agent's observer reports each reload."""
