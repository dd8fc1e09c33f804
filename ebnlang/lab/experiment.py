"""A run of many matches: plays those that its state file lacks, and keeps each as it ends."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import to_builtins

from ebnlang.engine.machine import cores
from ebnlang.lab.checkpoint import Checkpoint, StateHeader
from ebnlang.lab.processes import Processes
from ebnlang.lab.results import MatchResult, Series
from ebnlang.lab.schedule import MatchKey, Schedule, ScheduledMatch, Setup, Side, content_digest
from ebnlang.lab.workers import Abandoned, Job, Outcome, Workers
from ebnlang.loading import load
from ebnlang.source.cache import cache_folder
from ebnlang.source.digest import playing_version
from ebnlang.source.errors import UserError, require_extra
from ebnlang.source.progress import Progress, ignore_progress
from ebnlang.source.wording import counted


class RunOptions(NamedTuple):
    """How a run is carried out, none of which changes the result of a match."""

    workers: int | None = None  # by default, one for each core
    cluster: str | None = None
    state: Path | None = None  # by default, a file in the cache that lasts until the run is over
    progress: Progress = ignore_progress
    warn: Callable[[str], None] = lambda _: None
    note: Callable[[str], None] = lambda _: None
    step_limit: float = 0.0  # seconds for one call of the user's code; 0 is no limit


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
        self._abandoned: set[MatchKey] = set()  # not stored, so a later run tries them again
        self._sides = _by_name(sides)
        with setup.scripts.run_afresh() as own:
            registry = setup.game.registry(own)
            for side in self._sides.values():
                for network in side.networks:
                    registry.check(network)
        forms = {name: side.json_forms() for name, side in self._sides.items()}
        header = StateHeader("-".join(playing_version()), setup.settings() | settings, forms)
        name = f"{command}-{content_digest(to_builtins(header))}.jsonl"
        folder = None if options.state else cache_folder("runs")
        if not (path := folder / name if folder else options.state):
            options.warn("the cache cannot be written, so only --state lets this run resume")
        self._checkpoint = Checkpoint(
            path, command, header, setup.game.scoring.stats, options.warn, is_cache=bool(folder)
        )
        if kept := len(self._checkpoint):
            options.note(f"Resuming: {kept:,} already played.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if self._workers:
                self._workers.close()
        finally:
            self._checkpoint.close(is_finished=not failure)
        if count := len(self._abandoned):
            self._options.warn(
                f"the results leave out {count:,} that hung. "
                "If that code is only slow, raise --step-limit."
            )
        if failure is KeyboardInterrupt and self._checkpoint.can_resume:
            self._options.note("The same command resumes this run.")
        elif failure and self._checkpoint.can_resume and self._setup.game.is_solo:
            kept = counted(len(self._checkpoint), "finished episode")
            self._options.note(f"{kept} kept: the same command resumes.")

    def play(
        self, stage: str, schedules: Sequence[Schedule], before: int = 0, total: int = 0
    ) -> list[Series]:
        """A series for each schedule, less any match that was abandoned.

        `before` and `total` place these in a longer stage.
        """
        wanted = [match for schedule in schedules for match in schedule]
        matches = list({m.key: m for match in wanted for m in self._to_play(match)}.values())
        missing = [m for m in matches if not (self._checkpoint.find(m) or m.key in self._abandoned)]
        if missing:
            workers = self._workers or self._start()
            # Tuning may propose one candidate twice, and one episode may serve several matches.
            worth = len(wanted) / len(matches)
            done, total = before + worth * (len(matches) - len(missing)), total or len(wanted)
            self._options.progress(stage, round(done), total)
            tasks = [(Job.of(match, self._setup), match.level) for match in missing]
            for index, answer in workers.play(tasks):
                self._keep(missing[index], answer)
                done += worth
                self._options.progress(stage, round(done), total)
        return list(map(self._series, schedules))

    def _keep(self, match: ScheduledMatch, answer: Outcome | Abandoned) -> None:
        if isinstance(answer, Abandoned):
            self._abandoned.add(match.key)
            self._options.warn(f"{match} is left out: {answer.cause}")
            return
        self._checkpoint.add(match, answer.a, answer.b)
        for fault in answer.faults:
            self._warn_once(fault)

    def _to_play(self, match: ScheduledMatch) -> list[ScheduledMatch]:
        if not self._setup.game.is_solo:
            return [match]
        return [match.alone(side) for side in (match.a, match.b) if side.networks]

    def _result(self, match: ScheduledMatch) -> MatchResult:
        first, *others = filter(None, map(self._checkpoint.find, self._to_play(match)))
        return first._replace(b=others[0].a) if others else first

    def _series(self, schedule: Schedule) -> Series:
        results = [
            self._result(match)._replace(number=number)
            for number, match in enumerate(schedule)
            if self._abandoned.isdisjoint(each.key for each in self._to_play(match))
        ]
        return Series(schedule[0].a.name, schedule[0].b.name, results, self._setup.game.scoring)

    def _start(self) -> Workers:
        if not self._setup.game.is_solo:
            self._prepare_levels()
        self._checkpoint.prepare()
        options = self._options
        count = options.workers or cores()
        # A limit needs a child process, which can be killed. Only a user's code gets one.
        limit = options.step_limit if self._setup.scripts.given else 0.0
        if options.cluster is not None:
            from ebnlang.lab.cluster import Cluster

            self._workers = Cluster(options.cluster, options.warn, limit)
        else:
            self._workers = Processes(count, limit) if count > 1 or limit else Workers()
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
