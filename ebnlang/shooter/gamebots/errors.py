"""The ways in which a server can fail a client. Each message is one line."""

from ebnlang.source.errors import UserError


class ServerError(UserError):
    """The server cannot be played on."""


class ServerUnreachableError(ServerError):
    """Nothing at the address finished a Gamebots handshake."""


class ServerFullError(ServerError):
    """It has no room for another player."""


class PasswordError(ServerError):
    """It wants a password, or another one."""


class ServerLostError(ServerError):
    """It fell silent, or went away and did not come back."""
