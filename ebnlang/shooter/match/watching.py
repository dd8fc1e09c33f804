"""An observer that gives bots their network anew when its file, or an import of it, is saved."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ebnlang.loading import locate, read_network, read_source, runnable
from ebnlang.shooter.bot.loop import Agent
from ebnlang.shooter.match.base import Match
from ebnlang.source.errors import UserError

# Told the NET, and why it was refused: None if it was taken up.
Tell = Callable[[str, UserError | None], None]
_Stamp = tuple[int, ...] | None


class Watcher:
    """Looks at the files after each step.

    That costs microseconds, and unlike the system's notifications it also works across network
    drives and containers' mounts, and for a folder that does not exist yet.
    """

    def __init__(self, net: str, agents: Sequence[Agent], tell: Tell) -> None:
        self._net, self._agents, self._tell = net, agents, tell
        self._root = locate(net)
        self._loaded: dict[Path, _Stamp] = {}
        self._seen: dict[Path, _Stamp] = {}
        self._is_broken = False
        self._reload()  # it may have been saved while the level loaded

    def __call__(self, _: Match) -> None:
        before, self._seen = self._seen, _stamps(self._loaded)
        # An editor saves in several moves, so wait until the files have been still for a step.
        if self._seen != self._loaded and self._seen == before:
            self._reload()

    def _reload(self) -> None:
        # Each is stamped before it is read, so that a save in between is not missed.
        stamps = _stamps([self._root])

        def read(path: Path) -> str:
            stamps.update(_stamps([path]))
            return read_source(path)

        try:
            linked = read_network(self._root, read)
            stamps = _stamps(linked.paths) | stamps
            network = runnable(linked)
            is_news = network != self._agents[0].network
            for agent in self._agents if is_news else ():
                agent.adopt(network)
        except UserError as error:
            self._is_broken = True
            self._tell(self._net, error)
        else:
            if is_news or self._is_broken:
                self._tell(self._net, None)
            self._is_broken = False
        self._loaded = stamps


def watchers(nets: Sequence[str], match: Match, tell: Tell) -> list[Watcher]:
    """`nets` has the NET of each seat."""
    agents: dict[str, list[Agent]] = {}
    for net, seat in zip(nets, match.seats, strict=True):
        agents.setdefault(net, []).append(seat.agent)
    return [Watcher(net, each, tell) for net, each in agents.items()]


def _stamps(paths: Iterable[Path]) -> dict[Path, _Stamp]:
    stamps: dict[Path, _Stamp] = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        except (OSError, ValueError):
            stamps[path] = None
    return stamps
