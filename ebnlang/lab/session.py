"""A run of many matches: plays those that its state file lacks, and keeps each as it ends."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Self

from ebnlang.lab.fixtures import Fixture, Rules, Side, digest
from ebnlang.lab.ledger import Ledger
from ebnlang.lab.playing import Job, code_digest
from ebnlang.lab.results import Series
from ebnlang.lab.workers import Processes, ThisProcess, Workers, every_core
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.source.errors import UserError, require_extra
from ebnlang.source.files import cache_folder
from ebnlang.source.progress import Progress, unseen
from ebnlang.source.wording import counted


class Venue(NamedTuple):
    """How a run is carried out, none of which changes its results."""

    workers: int | None = None  # every core
    cluster: str | None = None
    state: Path | None = None  # a file in the cache, until the run is over
    progress: Progress = unseen
    warn: Callable[[str], None] = lambda _: None
    note: Callable[[str], None] = lambda _: None


class Session:
    """`sides` are those that the user gave, and `settings` what the command adds to the rules."""

    def __init__(
        self, command: str, sides: Iterable[Side], rules: Rules, venue: Venue, **settings: object
    ) -> None:
        require_extra("lab", "scipy")
        if venue.cluster is not None:
            require_extra("cluster", "distributed")
        self._rules, self._venue = rules, venue
        self._workers: Workers | None = None
        self._faults: set[str] = set()
        self._sides = _by_name(sides)
        with rules.scripts.fresh_registry() as registry:
            for side in self._sides.values():
                for network in side.networks:
                    registry.check(network)
        header = {
            "code": code_digest(),
            "settings": rules.settings() | settings,
            "sides": {name: side.forms() for name, side in self._sides.items()},
        }
        folder = None if venue.state else cache_folder("runs")
        self._scratch = folder / f"{command}-{digest(header)}.jsonl" if folder else None
        if not (path := venue.state or self._scratch):
            venue.warn("the cache cannot be written, so only --state lets this run resume")
        self._ledger = Ledger(path, command, header, venue.warn)
        if kept := len(self._ledger):
            venue.note(f"Resuming: {kept:,} already played.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._workers:
            self._workers.close()
        if self._scratch and not failure:
            self._scratch.unlink(missing_ok=True)
        elif failure is KeyboardInterrupt and len(self._ledger):
            self._venue.note("The same command resumes this run.")

    def play(
        self, stage: str, schedules: Sequence[Sequence[Fixture]], before: int = 0, total: int = 0
    ) -> list[Series]:
        """A series for each schedule. `before` and `total` place these in a longer stage."""
        fixtures = [fixture for schedule in schedules for fixture in schedule]
        # Tuning may propose one candidate twice.
        missing = list({f.key: f for f in fixtures if not self._ledger.find(f)}.values())
        if missing:
            workers = self._workers or self._start()
            done, total = before + len(fixtures) - len(missing), total or len(fixtures)
            self._venue.progress(stage, done, total)
            tasks = [(Job.of(fixture, self._rules), fixture.level) for fixture in missing]
            for index, (a, b, faults) in workers.play(tasks):
                self._ledger.add(missing[index], a, b)
                self._report(faults)
                done += 1
                self._venue.progress(stage, done, total)
        return [
            Series(each[0].a.name, each[0].b.name, list(filter(None, map(self._ledger.find, each))))
            for each in schedules
        ]

    def _start(self) -> Workers:
        self._check_levels()
        self._ledger.prepare()
        venue = self._venue
        count = venue.workers or every_core()
        if venue.cluster is not None:
            from ebnlang.lab.cluster import Cluster

            self._workers = Cluster(venue.cluster, venue.warn)
        else:
            self._workers = Processes(count) if count > 1 else ThisProcess()
        return self._workers

    def _check_levels(self) -> None:
        """Find a level unfit before any match. It also leaves each in the cache for the workers."""
        levels = self._rules.levels
        players = sum(sorted([len(side.networks) for side in self._sides.values()] * 2)[-2:])
        for done, file in enumerate(levels):
            self._venue.progress(f"Loading {counted(len(levels), 'level')}", done, len(levels))
            level = level_from_bytes(*file)
            self._report(level.warnings)
            with closing(BuiltinGame(level, self._rules.mode, 0)) as game:
                if players > game.capacity:
                    raise UserError(f"{file.name} holds {game.capacity} players, not {players}")

    def _report(self, warnings: Iterable[str]) -> None:
        """Once in a run, and not once in each of its matches."""
        for warning in warnings:
            if warning not in self._faults:
                self._faults.add(warning)
                self._venue.warn(warning)


def _by_name(sides: Iterable[Side]) -> dict[str, Side]:
    named: dict[str, Side] = {}
    for side in sides:
        if named.setdefault(side.name, side) != side:
            raise UserError(f"two different sides are called {side.name}")
    return named
