"""Keeps a report short where many members of a family have nothing to tell."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")


def collapse_families(
    items: Iterable[_Item], family_of: Callable[[_Item], str | None]
) -> tuple[list[_Item], str]:
    """The first item of each family and all that have none; and the rest, as `7 of Go(n)`."""
    seen: Counter[str | None] = Counter()
    shown = []
    for item in items:
        seen[family := family_of(item)] += 1
        if not family or seen[family] == 1:
            shown.append(item)
    hidden = (f"{count - 1} of {family}" for family, count in seen.items() if family and count > 1)
    return shown, ", ".join(hidden)
