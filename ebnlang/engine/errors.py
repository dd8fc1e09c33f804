"""The one error that the engine raises for a caller's mistake."""

from ebnlang.source.errors import UserError


class RefusalError(UserError, ValueError):
    """A ValueError to a program that embeds the engine, and one clear line to the command."""
