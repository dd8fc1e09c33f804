"""A run of many matches: plays those that its state file lacks, and keeps each as it ends."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import to_builtins

from ebnlang.engine.machine import cores
from ebnlang.lab.checkpoint import Checkpoint, Header
from ebnlang.lab.results import MatchResult, Series
from ebnlang.lab.schedule import Schedule, ScheduledMatch, Setup, Side, content_digest
from ebnlang.lab.workers import Job, Processes, Workers
from ebnlang.loading import load
from ebnlang.source.digest import code_digest
from ebnlang.source.errors import UserError, require_extra
from ebnlang.source.files import cache_folder
from ebnlang.source.progress import Progress, unseen
from ebnlang.source.wording import counted

# The code that decides how a match of any game goes.
SOURCE_FOLDERS = ("agent", "engine", "link")


class RunOptions(NamedTuple):
    """How a run is carried out, none of which changes its results."""

    workers: int | None = None  # by default, one for each core
    cluster: str | None = None
    state: Path | None = None  # by default, a file in the cache that lasts until the run is over
    progress: Progress = unseen
    warn: Callable[[str], None] = lambda _: None
    note: Callable[[str], None] = lambda _: None


class Experiment:
    """A state file is resumed only if it has the same `sides`, `setup` and `settings`."""

    def __init__(
        self,
        command: str,
        sides: Iterable[Side],
        setup: Setup,
        options: RunOptions,
        **settings: Any,
    ) -> None:
        require_extra("lab", "scipy")
        if options.cluster is not None:
            require_extra("cluster", "distributed")
        self._setup, self._options = setup, options
        self._workers: Workers | None = None
        self._warned: set[str] = set()
        self._source_folders = (*SOURCE_FOLDERS, *setup.game.source_folders)
        self._sides = _by_name(sides)
        with setup.scripts.run_afresh() as own:
            registry = setup.game.registry(own)
            for side in self._sides.values():
                for network in side.networks:
                    registry.check(network)
        forms = {name: side.json_forms() for name, side in self._sides.items()}
        header = Header(code_digest(*self._source_folders), setup.settings() | settings, forms)
        name = f"{command}-{content_digest(to_builtins(header))}.jsonl"
        folder = None if options.state else cache_folder("runs")
        self._temporary = folder / name if folder else None
        if not (path := options.state or self._temporary):
            options.warn("the cache cannot be written, so only --state lets this run resume")
        self._checkpoint = Checkpoint(path, command, header, setup.game.scoring.stats, options.warn)
        if kept := len(self._checkpoint):
            options.note(f"Resuming: {kept:,} already played.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._workers:
            self._workers.close()
        if self._temporary and not failure:
            self._temporary.unlink(missing_ok=True)
        elif failure is KeyboardInterrupt and len(self._checkpoint):
            self._options.note("The same command resumes this run.")
        elif failure and (kept := len(self._checkpoint)) and self._setup.game.is_solo:
            self._options.note(
                f"{counted(kept, 'finished episode')} kept: the same command resumes."
            )

    def play(
        self, stage: str, schedules: Sequence[Schedule], before: int = 0, total: int = 0
    ) -> list[Series]:
        """A series for each schedule. `before` and `total` place these in a longer stage."""
        wanted = [match for schedule in schedules for match in schedule]
        matches = list({m.key: m for match in wanted for m in self._to_play(match)}.values())
        missing = [match for match in matches if not self._checkpoint.find(match)]
        if missing:
            workers = self._workers or self._start()
            # Tuning may propose one candidate twice, and one episode may serve several matches.
            worth = len(wanted) / len(matches)
            done, total = before + worth * (len(matches) - len(missing)), total or len(wanted)
            self._options.progress(stage, round(done), total)
            tasks = [(Job.of(match, self._setup), match.level) for match in missing]
            for index, (a, b, faults) in workers.play(tasks):
                self._checkpoint.add(missing[index], a, b)
                for fault in faults:
                    self._warn_once(fault)
                done += worth
                self._options.progress(stage, round(done), total)
        return list(map(self._series, schedules))

    def _to_play(self, match: ScheduledMatch) -> list[ScheduledMatch]:
        if not self._setup.game.is_solo:
            return [match]
        return [match.alone(side) for side in (match.a, match.b) if side.networks]

    def _result(self, match: ScheduledMatch) -> MatchResult:
        first, *others = filter(None, map(self._checkpoint.find, self._to_play(match)))
        return first._replace(b=others[0].a) if others else first

    def _series(self, schedule: Schedule) -> Series:
        results = list(map(self._result, schedule))
        return Series(schedule[0].a.name, schedule[0].b.name, results, self._setup.game.scoring)

    def _start(self) -> Workers:
        if not self._setup.game.is_solo:
            self._prepare_levels()
        self._checkpoint.prepare()
        options = self._options
        count = options.workers or cores()
        if options.cluster is not None:
            from ebnlang.lab.cluster import Cluster

            self._workers = Cluster(options.cluster, self._source_folders, options.warn)
        else:
            self._workers = Processes(count) if count > 1 else Workers()
        return self._workers

    def _prepare_levels(self) -> None:
        levels = self._setup.levels
        players = 2 * max(len(side.networks) for side in self._sides.values())
        for done, level in enumerate(levels):
            self._options.progress(f"Loading {counted(len(levels), 'level')}", done, len(levels))
            self._setup.game.prepare(level, players, self._warn_once)

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._options.warn(warning)


def load_sides(nets: Sequence[str], size: int = 1) -> list[Side]:
    """Each has its network's name. If those clash it has the name as typed, then a number."""
    networks = [load(net) for net in nets]
    names = [network.name for network in networks]
    sides: list[Side] = []
    for network, typed in zip(networks, nets, strict=True):
        name = stem = network.name if names.count(network.name) == 1 else typed
        copy = 1
        while any(side.name == name for side in sides):
            copy += 1
            name = f"{stem} ({copy})"
        sides.append(Side.of(network, size, name))
    return sides


def play_pairs(
    pairs: Sequence[tuple[Side, Side]], setup: Setup, matches: int, options: RunOptions
) -> list[Series]:
    """Every pair plays the same seeds."""
    schedules = [setup.schedule(a, b, matches) for a, b in pairs]
    sides = [side for pair in pairs for side in pair]
    with Experiment("tournament", sides, setup, options) as experiment:
        return experiment.play(f"Playing {matches * len(pairs):,} matches", schedules)


def _by_name(sides: Iterable[Side]) -> dict[str, Side]:
    named: dict[str, Side] = {}
    for side in sides:
        if named.setdefault(side.name, side) != side:
            raise UserError(f"two different sides are called {side.name}")
    return named
