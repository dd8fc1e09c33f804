"""Steps to JSON Lines. A line holds what has changed since the last, which keeps it cheap."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import FileIO
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from msgspec.structs import asdict

from ebnlang.link.json_form import to_json
from ebnlang.source.errors import UserError
from ebnlang.source.files import SOURCE_SUFFIXES
from ebnlang.trace import lines
from ebnlang.trace.records import Header, Step, blank_step

# Steps are cheaper to write several at a time, but a kill loses those that are held.
MOST_STEPS_HELD = 10
MOST_SECONDS_HELD = 0.01

_INFINITIES = {inf: "Infinity", -inf: "-Infinity"}
_LEAST = -inf


class RecordingError(UserError):
    """Play cannot be recorded, which is no fault of the game that was under way."""


class TraceWriter:
    """In real time each step goes to the file at once. At full speed, a few go together."""

    def __init__(self, file: FileIO, header: Header) -> None:
        self._file = file
        self._game = header.game
        self._last = blank_step(header)
        self._inputs: list[dict[str, float]] = [{} for _ in header.bots]
        bots = list(map(lines.BotEntry, header.bots, map(to_json, header.networks)))
        line = lines.HeaderLine(lines.FORMAT, header.game.version, header.level, bots)
        self._put([asdict(line) | asdict(header.game)])
        self._held: list[Step] = []
        self._due = -inf

    def write(self, step: Step) -> None:
        self._held.append(step)
        if len(self._held) == MOST_STEPS_HELD or monotonic() > self._due:
            self.flush()

    def flush(self) -> None:
        steps, self._held = self._held, []
        self._put(self._lines(steps))
        self._due = monotonic() + MOST_SECONDS_HELD

    def _lines(self, steps: list[Step]) -> list[lines.StepLine]:
        """One loop, since a call for each step and each turn costs as much as their work."""
        step_line, turn_entry = self._game.step_line, self._game.turn_entry
        made = []
        _, last_turns, last_scene = self._last
        for time, turns, scene in steps:
            entries = []
            for bot, turn in enumerate(turns):
                player, network, fresh, inputs, states, activity, snapshot, outcomes = turn
                last = last_turns[bot]
                mind = (
                    None if player == last.player else player,
                    None if network is last.network else to_json(network),
                    fresh,
                    None if inputs is None else self._changes(bot, inputs),
                    None if states == last.states else states,
                    snapshot,
                    outcomes,
                )
                entries.append(turn_entry(mind, activity, last.activity))
            made.append(step_line(time, entries, scene, last_scene))
            last_turns, last_scene = turns, scene
        if steps:
            self._last = steps[-1]
        return made

    def _changes(self, bot: int, inputs: dict[str, float]) -> dict[str, Any]:
        before, self._inputs[bot] = self._inputs[bot], inputs
        changed: dict[str, Any] = {}
        has_new_name = False
        for name, value in inputs.items():
            if value != (was := before.get(name)):
                changed[name] = value if _LEAST < value < inf else _INFINITIES.get(value, value)
                if was is None:
                    has_new_name = True
        # This finds a lost name without comparing all the keys.
        if has_new_name or len(before) != len(inputs):
            changed |= {name: None for name in before if name not in inputs}
        return changed

    def _put(self, records: Sequence[object]) -> None:
        data = lines.encode_lines(records)
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise RecordingError(f"cannot write {self._file.name}: {error.strerror}") from error


@contextmanager
def trace_writer(path: Path, header: Header) -> Iterator[TraceWriter]:
    if path.suffix.lower() in SOURCE_SUFFIXES:
        raise RecordingError(
            f"a trace is not a {path.suffix} file: try {path.with_suffix('.jsonl')}"
        )
    try:
        file = FileIO(path, "w")
    except OSError as error:
        raise RecordingError(f"cannot write {path}: {error.strerror}") from error
    with file:
        writer = TraceWriter(file, header)
        try:
            yield writer
        finally:
            writer.flush()
