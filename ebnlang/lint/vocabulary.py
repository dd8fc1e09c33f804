"""The actions and inputs that something provides, for the lints that look for misspelt ones."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ebnlang.source.bundled import bundled_folder

_AGENT = Path(__file__).resolve().parent.parent / "shooter/bot"


class Provided(NamedTuple):
    actions: tuple[str, ...]
    measures: tuple[str, ...]
    complete: bool = True  # false when the user may have code that we have not seen


@cache
def standard() -> Provided:
    """Read from the agent's text, since importing it would take longer than linting."""
    files = sorted([*_AGENT.glob("behaviours/*.py"), *_AGENT.glob("measures/*.py")])
    actions = _found(r'^@action\(\s*"(\w+)"', files)
    return Provided(actions, _found(r'^@measure\(\s*"(\w+)"', files), complete=False)


@cache
def standard_propositions() -> tuple[str, ...]:
    """Those that a bundled library has a sensor for."""
    return _found(r"^Sensor\s+name\s+(\w+)", sorted(bundled_folder("stdlib").glob("*.ebn")))


def _found(pattern: str, files: Iterable[Path]) -> tuple[str, ...]:
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return tuple(re.findall(pattern, text, re.MULTILINE))
