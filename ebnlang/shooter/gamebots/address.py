"""A server's address, as users write it."""

import re
from typing import NamedTuple

from ebnlang.source.errors import UserError

DEFAULT_PORT = 3000
HIGHEST_PORT = 65535

_ADDRESS = re.compile(
    r"(?:\[(?P<six>[^\[\]\s]+)\]|(?P<host>[^:/\[\]\s]+))(?::(?P<port>[0-9]{1,9}))?"
)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Reads `HOST:PORT`, `HOST` alone, or either with an IPv6 address in brackets."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found or (found["host"] or "").isdigit():
        raise UserError(f"{text!r} is not an address: write HOST:PORT, such as 127.0.0.1:3000")
    port = int(found["port"] or DEFAULT_PORT)
    if not 1 <= port <= HIGHEST_PORT:
        raise UserError(f"the port in {text!r} must be from 1 to {HIGHEST_PORT}")
    return Address(found["six"] or found["host"], port)


def reason_for(error: Exception) -> str:
    """Why a socket failed, worded to follow a colon."""
    if isinstance(error, UnicodeError):
        return "that is not a host name"
    words = getattr(error, "strerror", None) or str(error)
    return words[:1].lower() + words[1:]
