"""Small pieces of English that messages share."""

from collections.abc import Sequence

MOST_LISTED = 8  # people do not read a longer list
MOST_QUOTED = 60  # characters of a user's text that fit in a one-line message


def quote(text: object) -> str:
    shown = str(text)
    return f"`{shown[:MOST_QUOTED]}...`" if len(shown) > MOST_QUOTED else f"`{shown}`"


def plain_str(value: object) -> str:
    """`str` may give a subclass, which a trace could not write."""
    return str.__str__(str(value))


def printable(text: str) -> str:
    """Without control characters, or the bytes of a file's name that is not UTF-8."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text)


def listing(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1:,} more"]
    return f" {joiner} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def quoted_listing(items: Sequence[object], joiner: str = "and") -> str:
    return listing([quote(item) for item in items], joiner)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def too_new(what: str, version: int, newest: int) -> str:
    """The refusal of a stored format that a later release wrote."""
    return f"{what} has version {version}, and this release reads up to {newest}: upgrade ebnlang"
