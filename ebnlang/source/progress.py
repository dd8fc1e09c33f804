"""The callback by which long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and of how much


def ignore_progress(stage: str, done: int, total: int) -> None:
    """The Progress of work that nobody watches."""
