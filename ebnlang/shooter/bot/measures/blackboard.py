"""A team's shared knowledge: notes that a bot makes or hears in team chat, and has yet to tell."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Thing
from ebnlang.shooter.common.vector import Vector

WORTH_TELLING = 500.0  # a thing that has moved this far is reported again
REPEAT_NEWS_AFTER = 30.0  # seconds; for whoever joins late
MOST_NOTES = 128  # chat is other people's text, so it may name any number of things

# Searched for, since some servers put the speaker's name first.
NOTE_IN_CHAT = re.compile(r"(\S{1,100}): (\S{1,100}) at (-?\d{1,7}) (-?\d{1,7}) (-?\d{1,7})$")


@dataclass(slots=True, eq=False)
class Note(Thing):
    """The team's latest report on one subject. It is a thing, so a bot can travel to it."""

    state: str = ""


class _Told(NamedTuple):
    state: str
    location: Vector
    time: float


class Blackboard:
    def __init__(self, bot: Bot) -> None:
        self.owner = (bot.id, bot.team)
        self.first_spawn = bot.location
        self.time = bot.time
        self.notes: dict[str, Note] = {}
        self.told: dict[str, _Told] = {}  # what the team last heard, from anyone
        self.news: dict[str, Note] = {}

    def post(
        self, subject: str, state: str, location: Vector, repeat_after: float = REPEAT_NEWS_AFTER
    ) -> Note:
        """Note what the bot knows at first hand. It is news unless the team heard it lately."""
        note = self._write(subject, state, location)
        told = self.told.get(subject)
        if (
            told is None
            or told.state != state
            or told.location.distance_to(location) > WORTH_TELLING
            or self.time - told.time > repeat_after
        ):
            self.news[subject] = note
        return note

    def take_news(self) -> str:
        """The oldest piece of news, as a line of chat."""
        note = next(iter(self.news.values()))
        self._mark_told(note)
        x, y, z = map(round, note.location)
        return f"{note.id}: {note.state} at {x} {y} {z}"

    def hear(self, line: str) -> None:
        found = NOTE_IN_CHAT.search(line)
        if found and (found[1] in self.notes or len(self.notes) < MOST_NOTES):
            subject, state, *place = found.groups()
            self._mark_told(self._write(subject, state, Vector(*map(float, place))))

    def age(self, note: Note) -> float:
        return self.time - note.seen_at

    def _write(self, subject: str, state: str, location: Vector) -> Note:
        note = self.notes.setdefault(subject, Note(subject, location))
        note.state, note.location, note.seen_at = state, location, self.time
        return note

    def _mark_told(self, note: Note) -> None:
        self.news.pop(note.id, None)
        self.told[note.id] = _Told(note.state, Vector(*map(round, note.location)), self.time)


def blackboard(bot: Bot) -> Blackboard:
    """The bot's own, with this cycle's chat on it. A new game or side starts a clean one."""
    board: Blackboard | None = bot.standard_memory.get(Blackboard)
    if board is None or board.owner != (bot.id, bot.team) or bot.time < board.time:
        board = bot.standard_memory[Blackboard] = Blackboard(bot)
    elif board.time == bot.time:
        return board
    board.time = bot.time
    for note in board.notes.values():
        note.visible = False
    for event in bot.events:
        if event.kind == "team_chat":
            board.hear(event.what)
    return board


@measure("UntoldNews")
def untold_news(bot: Bot) -> float:
    return len(blackboard(bot).news)
