"""Slows play to real time, for someone to watch."""

import math
import time

MOST_LAG_SECONDS = 0.25  # a longer hold-up is forgotten, so that play does not race to catch up


class Pacer:
    def __init__(self) -> None:
        self._began_at = -math.inf

    def wait_until(self, seconds: float) -> None:
        """`seconds` is the game's time."""
        now = time.monotonic()
        early = self._began_at + seconds - now
        if early < -MOST_LAG_SECONDS:
            self._began_at = now - seconds
        elif early > 0:
            time.sleep(early)
