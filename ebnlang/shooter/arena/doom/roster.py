"""The players' names and scores. The engine does not name bodies, so that is inferred."""

import re
from typing import NamedTuple

from ebnlang.shooter.arena.doom.equipment import GUNS
from ebnlang.shooter.arena.doom.frames import CLIENT, Frame, Thing
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.common.teams import NO_TEAM


class Death(NamedTuple):
    victim: str
    killer: str | None
    damage_type: str


class Roster:
    """Players go by the engine's names here."""

    def __init__(self) -> None:
        self.scores: dict[str, Score] = {}
        self.bodies: dict[str, Thing] = {}  # of living rivals
        self._frags: dict[str, int] = {}
        self._waiting: list[str] = []  # for a body; they get one in the order of their deaths

    def update(self, frame: Frame) -> list[Death]:
        for name in frame.frags:
            if name not in self.scores:
                self.scores[name] = Score(name, NO_TEAM)
                if name != CLIENT:
                    self._waiting.append(name)
        gains = {name: frags - self._frags.get(name, 0) for name, frags in frame.frags.items()}
        self._frags = frame.frags
        deaths = [death for notice in frame.notices if (death := _death(notice, gains))]
        self._score(deaths, gains)
        self._follow_bodies(frame, [death.victim for death in deaths if death.victim != CLIENT])
        return deaths

    def _score(self, deaths: list[Death], gains: dict[str, int]) -> None:
        for death in deaths:
            self.scores[death.victim].deaths += 1
        for name, gain in gains.items():
            # The engine's count of frags is authoritative.
            kills = max(gain, sum(death.killer == name for death in deaths))
            self.scores[name].kills += kills
            self.scores[name].suicides += kills - gain

    def _follow_bodies(self, frame: Frame, victims: list[str]) -> None:
        numbers = {name: body.number for name, body in self.bodies.items()}
        fallen = [name for name, number in numbers.items() if number not in frame.rivals]
        # Two who respawned in one tic may have been swapped. A death shows which is which.
        mistaken = [name for name in fallen if name not in victims]
        unscathed = [name for name in victims if name in numbers and name not in fallen]
        for survivor, victim in zip(mistaken, unscathed, strict=False):
            numbers[survivor], numbers[victim] = numbers[victim], numbers[survivor]
        for name in list(frame.frags):
            if name in numbers and numbers[name] not in frame.rivals:
                del numbers[name]
                self._waiting.append(name)
            elif name in victims and name in self._waiting:  # killed as soon as born
                self._waiting.remove(name)
                self._waiting.append(name)
        for number in sorted(frame.rivals.keys() - numbers.values())[: len(self._waiting)]:
            numbers[self._waiting.pop(0)] = number
        self.bodies = {name: frame.rivals[number] for name, number in numbers.items()}


def _death(notice: str, gains: dict[str, int]) -> Death | None:
    """An obituary begins with the victim, and names the killer unless a barrel did it."""
    named = [word for word in re.findall(r"\w+", notice) if word in gains]
    if not named or not notice.startswith(named[0]) or notice.endswith("joined the game"):
        return None
    victim = named[0]
    suspects = named[1:] or [name for name, gain in gains.items() if gain > 0 and name != victim]
    weapon = next((gun.class_name for gun in GUNS.values() if gun.obituary in notice), "")
    return Death(victim, suspects[0] if suspects else None, weapon)
