"""Reloads agents' network when its file, or one that it imports, is saved."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ebnlang.agent.loop import Agent
from ebnlang.engine.mind import Mind
from ebnlang.link.linker import Linked
from ebnlang.loading import locate, read_network, read_source, runnable
from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.errors import UserError
from ebnlang.source.files import stamp
from ebnlang.source.working_folder import working_folder

# Called with the NET, the error that refused it or None, and the warnings of one that was taken.
OnReload = Callable[[str, UserError | None, Sequence[Diagnostic]], None]


class Watcher:
    """Polls the files of one NET.

    That costs microseconds, and unlike the system's notifications it also works across network
    drives and containers' mounts, and for a folder that does not exist yet.
    """

    def __init__(self, net: str, on_reload: OnReload) -> None:
        self._net, self._on_reload = net, on_reload
        self._root, self._folder = locate(net), working_folder()
        self._loaded: dict[Path, object] = {}
        self._seen: dict[Path, object] = {}
        self._had_faults = False  # errors or warnings; the save that mends them is reported too

    def poll(self, agents: Sequence[Agent | Mind]) -> None:
        """Call this between steps. The first call reads the files, which may have been saved."""
        before, self._seen = self._seen, _stamps(self._loaded)
        # An editor may save in several writes, so wait until a step passes with no change.
        if not self._loaded or (self._seen != self._loaded and self._seen == before):
            self._reload(agents)

    def _reload(self, agents: Sequence[Agent | Mind]) -> None:
        root = self._root
        if self._folder and self._folder != working_folder():  # the game has changed folder
            root = self._folder / root
        # Each is stamped before it is read, so that a save in between is not missed.
        stamps = _stamps([root])

        def read(path: Path) -> str:
            stamps[path] = stamp(path)
            return read_source(path)

        try:
            linked = read_network(root, read)
            stamps = _stamps(linked.paths) | stamps
            network = runnable(linked)
            has_changed = network != agents[0].network
            for agent in agents if has_changed else ():
                before = agent.network
                agent.adopt(network)
                # The game was written for the old network, and may go on giving its inputs.
                (agent if isinstance(agent, Mind) else agent.mind)._excuse(before.givable)
        except UserError as error:
            self._had_faults = True
            self._on_reload(self._net, error, ())
        else:
            was_saved = has_changed or self._loaded
            warnings = _warnings(linked) if was_saved else ()
            if has_changed or warnings or self._had_faults:
                self._on_reload(self._net, None, warnings)
            self._had_faults = bool(warnings)
        self._loaded = {path.absolute(): each for path, each in stamps.items()}


def _warnings(linked: Linked) -> Sequence[Diagnostic]:
    from ebnlang.lint.linter import check  # only a save needs the rules

    return check(linked).diagnostics


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    return {path: stamp(path) for path in paths}
