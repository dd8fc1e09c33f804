"""Questions to the server, which a behaviour may put every cycle without flooding it."""

from dataclasses import dataclass
from math import dist
from typing import Any

from ebnlang.shooter.bot.things import Place, Thing, Where, location_of
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import CheckReach, Command, GetPath
from ebnlang.shooter.gamebots.messages import PathFound, ReachChecked

ASK_AGAIN_AFTER = 0.25  # seconds; meanwhile the last answer stands
FORGET_AFTER = 1.0  # seconds; also how long a question waits for its answer
SAME_PLACE = 30.0  # a place that moves with a running bot is still the same a cycle later
OUT_OF_DATE = 300.0  # an answer given this far back along the way is no use, as after a teleport


@dataclass(slots=True)
class _Question:
    kind: type[GetPath | CheckReach]
    about: Where
    origin: Vector
    asked_at: float
    waiting_for: str | None = None
    answer: Any = None

    def concerns(self, place: Where) -> bool:
        if isinstance(place, Thing) or isinstance(self.about, Thing):
            return place is self.about
        return dist(place, self.about) < SAME_PLACE


class Questions:
    def __init__(self) -> None:
        self.unsent: list[Command] = []
        self._open: list[_Question] = []
        self._count = 0

    def ask(self, kind: type[GetPath | CheckReach], place: Where, here: Vector, now: float) -> Any:
        location = location_of(place)
        about = place if isinstance(place, Thing) else location
        self._open = [
            each
            for each in self._open
            if 0 <= now - each.asked_at < FORGET_AFTER and dist(here, each.origin) < OUT_OF_DATE
        ]
        question = next((q for q in self._open if q.kind is kind and q.concerns(about)), None)
        if question is None:
            question = _Question(kind, about, here, now)
            self._open.append(question)
        elif question.waiting_for or now - question.asked_at < ASK_AGAIN_AFTER:
            return question.answer
        self._count += 1
        question.about, question.origin, question.asked_at = about, here, now
        question.waiting_for = f"q{self._count}"
        self.unsent.append(kind(question.waiting_for, location))
        return question.answer

    def hear_path(self, message: PathFound) -> None:
        self._answer(message.id, [Place(id, location) for id, location in message.nodes])

    def hear_reach(self, message: ReachChecked) -> None:
        self._answer(message.id, message.reachable)

    def clear(self) -> None:
        self._open.clear()
        self.unsent.clear()

    def _answer(self, id: str, answer: object) -> None:
        for question in self._open:
            if question.waiting_for == id:
                question.waiting_for, question.answer = None, answer
