"""What the replay page shows of any game: the notes and pictures that it gave an observer."""

from collections.abc import Sequence
from typing import Any

from ebnlang.trace.notes import Notes
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.game import GameView, Mark
from ebnlang.viewer.packing import Intern

NOTES_SHOWN = 12  # a note belongs to one step, which is too short to read
# Marks are not compressed, and a game may write pages of notes in every step.
_MOST_MARKS, _LONGEST_MARK = 3, 80

_Log = tuple[tuple[float, str], ...]  # times and notes, the latest first


class NotesView(GameView):
    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._log: _Log = ()
        self._new_notes: Sequence[str] = ()

    def scene(self, step: Step) -> tuple[_Log, bytes | None]:
        scene: Notes = step.scene
        self._new_notes = scene.notes
        latest = [(step.time, note) for note in reversed(scene.notes)]
        self._log = (*latest, *self._log)[: max(NOTES_SHOWN, len(latest))]
        return self._log, scene.picture

    def marks(self, turn: Turn) -> list[Mark]:
        marks = [("note", _cut(note)) for note in self._new_notes[:_MOST_MARKS]]
        return marks + [("reset", "the mind was reset")] * turn.fresh

    def pack(
        self, scenes: Sequence[tuple[_Log, bytes | None]], intern: Intern
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """A frame's `notes` and `picture` are places in the chunk's table."""
        frames = []
        for log, picture in scenes:
            notes, shown = intern([log, picture])  # bytes are written as base64
            frames.append({"notes": notes, "picture": shown})
        has = {"hasNotes": any(log for log, _ in scenes), "hasPictures": any(p for _, p in scenes)}
        return frames, has


def _cut(note: str) -> str:
    return note if len(note) <= _LONGEST_MARK else f"{note[:_LONGEST_MARK]}…"
