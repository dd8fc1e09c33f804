"""An observer that slows a match to real time, for someone to watch."""

import time

from ebnlang.shooter.arena.game import MOST_LAG_SECONDS
from ebnlang.shooter.match.base import Match


class Pacer:
    def __init__(self) -> None:
        self._began_at = -float("inf")

    def __call__(self, match: Match) -> None:
        now = time.monotonic()
        early = self._began_at + match.seconds - now
        if early < -MOST_LAG_SECONDS:
            self._began_at = now - match.seconds
        elif early > 0:
            time.sleep(early)
