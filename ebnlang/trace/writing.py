"""Steps to JSON Lines. A line holds what has changed since the last, which keeps it cheap."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import FileIO
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from ebnlang.link.json_form import to_json
from ebnlang.source.errors import UserError
from ebnlang.trace import lines
from ebnlang.trace.records import Header, Step, Turn

# Files that people write by hand, which a slip of the shell's completion must not destroy.
SOURCE_SUFFIXES = (".ebn", ".ebnc", ".bdi", ".py", ".map")

# Steps are cheaper to write several at a time, but a kill loses those that are held.
MOST_STEPS_HELD = 10
MOST_SECONDS_HELD = 0.01

_INFINITIES = {inf: "Infinity", -inf: "-Infinity"}


class TraceWriter:
    """In real time each step goes to the file at once. Flat out, a few go together."""

    def __init__(self, file: FileIO, header: Header) -> None:
        self._file = file
        self._scene = lines.BLANK_SCENE
        self._turns = [lines.blank_turn(network) for network in header.networks]
        self._inputs: list[dict[str, float]] = [{} for _ in header.bots]
        bots = list(map(lines.BotEntry, header.bots, map(to_json, header.networks)))
        self._put(
            [lines.HeaderLine(lines.FORMAT, lines.VERSION, header.level, bots, header.floors)]
        )
        self._held: list[Step] = []
        self._due = -inf

    def write(self, step: Step) -> None:
        self._held.append(step)
        if len(self._held) == MOST_STEPS_HELD or monotonic() > self._due:
            self.flush()

    def flush(self) -> None:
        steps, self._held = self._held, []
        self._put(map(self._line, steps))
        self._due = monotonic() + MOST_SECONDS_HELD

    def _line(self, step: Step) -> lines.StepLine:
        time, scene, turns = step
        last = self._scene
        line = lines.StepLine(
            time, [self._entry(*each) for each in enumerate(turns)], scene.players
        )
        if scene.things is not last.things and scene.things != last.things:
            old = {thing.id: thing for thing in last.things}
            line.things = [thing for thing in scene.things if old.pop(thing.id, None) != thing]
            line.gone = tuple(old)
        if scene.shots:
            line.shots = scene.shots
        if scene.team_scores != last.team_scores:
            line.scores = scene.team_scores
        self._scene, self._turns = scene, turns
        return line

    def _entry(self, bot: int, turn: Turn) -> lines.TurnEntry:
        player, network, fresh, inputs, states, commands, events, route, sees = turn
        last = self._turns[bot]
        return lines.TurnEntry(
            None if player == last.player else player,
            None if network is last.network else to_json(network),
            fresh,
            None if inputs is None else self._changes(bot, inputs),
            None if states == last.states else states,
            commands or (),
            events or (),
            None if route == last.route else route,
            None if sees == last.sees else sees,
        )

    def _changes(self, bot: int, inputs: dict[str, float]) -> dict[str, Any]:
        before, self._inputs[bot] = self._inputs[bot], inputs
        was = before.get
        changed: dict[str, Any] = {
            name: _INFINITIES.get(value, value)
            for name, value in inputs.items()
            if value != was(name)
        }
        if before.keys() != inputs.keys():
            changed |= {name: None for name in before if name not in inputs}
        return changed

    def _put(self, some: Iterable[lines.HeaderLine | lines.StepLine]) -> None:
        data = b"".join([lines.encode(line) + b"\n" for line in some])
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise UserError(f"cannot write {self._file.name}: {error.strerror}") from error


@contextmanager
def trace_writer(path: Path, header: Header) -> Iterator[TraceWriter]:
    if path.suffix.lower() in SOURCE_SUFFIXES:
        raise UserError(f"a trace is not a {path.suffix} file: try {path.with_suffix('.jsonl')}")
    try:
        file = FileIO(path, "w")
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
    with file:
        writer = TraceWriter(file, header)
        try:
            yield writer
        finally:
            writer.flush()
