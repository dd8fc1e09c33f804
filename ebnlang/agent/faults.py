"""Faults in users' own code: shown with their traceback, once each, while play goes on."""

import sys
import traceback
from collections.abc import Callable

Report = Callable[[str], None]


def report_to_stderr(text: str) -> None:
    print(text, file=sys.stderr)


class Faults:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._seen: set[tuple[object, ...]] = set()

    def note(self, culprit: str, error: Exception) -> None:
        # The first frame is ours, which called the user's code.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        key = (culprit, type(error), *(line for _, line in traceback.walk_tb(frames)))
        if key not in self._seen:
            self._seen.add(key)
            lines = traceback.format_exception(type(error), error, frames)
            self._report(f"{culprit} failed, and play goes on:\n{''.join(lines).rstrip()}")
