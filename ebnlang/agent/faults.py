"""Faults in users' own code: shown with their traceback, once each, while play goes on.

Whose code is running is read from the stack, so the loop pays nothing to keep track of it.
"""

import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from ebnlang.agent.decorators import Function
from ebnlang.source.errors import UserError

Reporter = Callable[[str], None]  # shows a message to the user
Stack = Sequence[tuple[FrameType, int]]  # each frame with its line, the outermost first

FILE = "the file"  # the kind of a Call that loads a user's file
_CALLERS: dict[CodeType, str] = {}


def report_to_stderr(text: str) -> None:
    print(text, file=sys.stderr)


class Faults:
    """Reports each different fault once."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._seen: set[tuple[object, ...]] = set()

    def warn(self, text: str) -> None:
        """For a mistake that raises nothing."""
        if (text,) not in self._seen:
            self._seen.add((text,))
            self._report(text)

    def note(self, culprit: str, error: Exception) -> None:
        # The first frame is ours, which called the user's code.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        key = (culprit, type(error), *(line for _, line in traceback.walk_tb(frames)))
        if key not in self._seen:
            self._seen.add(key)
            lines = traceback.format_exception(type(error), error, frames)
            self._report(f"{culprit} failed, and play goes on:\n{''.join(lines).rstrip()}")


def calls_user_code(kind: str) -> Callable[[Function], Function]:
    """Marks a function whose variable `name` says which module, measure or file it is running."""

    def mark(function: Function) -> Function:
        _CALLERS[function.__code__] = kind
        return function

    return mark


class Call(NamedTuple):
    """One call of a user's code. It is equal to no other, even of the same function."""

    kind: str
    name: str
    caller: FrameType

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


def find_call(stack: Stack) -> Call | None:
    for frame, _ in stack:
        if (kind := _CALLERS.get(frame.f_code)) and (name := frame.f_locals.get("name")):
            return Call(kind, name, frame)
    return None


def find_place(stack: Stack, call: Call) -> str:
    """The user's innermost line within the call."""
    within = stack[[frame for frame, _ in stack].index(call.caller) :]
    libraries = map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))
    not_theirs = "<", f"{Path(__file__).parents[1]}{os.sep}", *libraries
    theirs = [each for each in within if not each[0].f_code.co_filename.startswith(not_theirs)]
    return place_of(*(theirs or within)[-1])


def place_of(frame: FrameType, line: int) -> str:
    """As in `explore, at mine.py:7`."""
    return f"{frame.f_code.co_name}, at {frame.f_code.co_filename}:{line}"


def describe_error(error: BaseException) -> str:
    """Its type, and its text if it has one that can be printed."""
    try:
        text = str(error)
    except Exception:
        text = ""
    return type(error).__name__ + f": {text}" * bool(text)


@contextmanager
def naming_exits() -> Iterator[None]:
    """For commands, which must not end in silence when a behaviour or a measure calls `sys.exit`.

    A host's own program may mean to end that way, so the loop lets such exceptions through.
    """
    try:
        yield
    except (Exception, KeyboardInterrupt):
        raise
    except BaseException as error:
        if message := exit_message(error):
            raise UserError(message) from error
        raise


def exit_message(error: BaseException) -> str | None:
    """Names the behaviour or the measure that this error came out of, if there is one."""
    stack = list(traceback.walk_tb(error.__traceback__))
    if (call := find_call(stack)) is None:
        return None
    return f"{call} tried to end the program, in {find_place(stack, call)}: {describe_error(error)}"
