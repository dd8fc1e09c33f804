"""UT2004 does not say what can be run to, so the client asks, a little at a time."""

import heapq
import math
from collections.abc import Iterable
from typing import NamedTuple

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import CheckReach

QUESTIONS_A_SECOND = 60  # each costs the server a simulated walk
MOST_OPEN_QUESTIONS = 8
ANSWER_WITHIN_SECONDS = 1.0  # a dead bot's questions are never answered
ASK_AGAIN_SECONDS = 2.0  # even when nothing moved, since doors do
ASK_AGAIN_DISTANCE = 100.0  # once the bot and the thing have moved this far between them
FORGET_DISTANCE = 500.0
MOST_ANSWERS = 512
PLAYER_URGENCY, ITEM_URGENCY, NODE_URGENCY = 6.0, 3.0, 1.0

_PREFIX = "reach."  # sets our questions' ids apart from the agent's
_NEAR = 300.0  # within this, distance makes little difference to urgency
_NEVER_ASKED = 8.0  # as stale as an answer can be


class Sighting(NamedTuple):
    id: str
    location: Vector
    urgency: float


class _Question(NamedTuple):
    time: float
    origin: Vector
    location: Vector

    def drift(self, origin: Vector, location: Vector) -> float:
        return math.dist(self.origin, origin) + math.dist(self.location, location)


class ReachMemory:
    def __init__(self) -> None:
        self._open: dict[str, _Question] = {}
        self._answers: dict[str, tuple[_Question, bool]] = {}
        self._asked_at = -math.inf

    def can_reach(self, id: str, origin: Vector, location: Vector) -> bool:
        """False until the server has said otherwise, near here."""
        question, reachable = self._answers.get(id, (None, False))
        return bool(reachable and question and question.drift(origin, location) < FORGET_DISTANCE)

    def ask(self, now: float, origin: Vector, sightings: Iterable[Sighting]) -> list[CheckReach]:
        """The questions that this batch can afford, most pressing first."""
        self._open = {
            id: question
            for id, question in self._open.items()
            if 0 <= now - question.time < ANSWER_WITHIN_SECONDS
        }
        allowed = min(abs(now - self._asked_at) * QUESTIONS_A_SECOND, MOST_OPEN_QUESTIONS)
        self._asked_at = now
        wanted = [
            (staleness * seen.urgency / (_NEAR + math.dist(origin, seen.location)), seen)
            for seen in sightings
            if seen.id not in self._open and (staleness := self._staleness(now, origin, seen)) >= 1
        ]
        questions = []
        count = min(round(allowed), MOST_OPEN_QUESTIONS - len(self._open))
        for _, seen in heapq.nlargest(count, wanted):
            self._open[seen.id] = _Question(now, origin, seen.location)
            # The server finds players by id, but not most pickups.
            target = seen.id if seen.urgency == PLAYER_URGENCY else None
            questions.append(CheckReach(_PREFIX + seen.id, seen.location, target))
        return questions

    def take_answer(self, question_id: str, reachable: bool) -> bool:
        """False if the question was the agent's own."""
        if not question_id.startswith(_PREFIX):
            return False
        id = question_id.removeprefix(_PREFIX)
        if question := self._open.pop(id, None):
            self._answers.pop(id, None)
            self._answers[id] = question, reachable
            if len(self._answers) > MOST_ANSWERS:
                del self._answers[next(iter(self._answers))]
        return True

    def _staleness(self, now: float, origin: Vector, seen: Sighting) -> float:
        """1 or more when it is time to ask again."""
        if seen.id not in self._answers:
            return _NEVER_ASKED
        question, _ = self._answers[seen.id]
        age = (now - question.time) / ASK_AGAIN_SECONDS
        return min(age + question.drift(origin, seen.location) / ASK_AGAIN_DISTANCE, _NEVER_ASKED)
