"""The error for bad input, which the command shows in one line and with no traceback."""

from importlib.util import find_spec


class UserError(Exception):
    """Bad input or a failing peer. Its message names the cause in one line."""


def require_extra(extra: str, *packages: str) -> None:
    """Say how to install an extra, unless all of its packages are here."""
    for package in packages:
        if find_spec(package) is None:
            raise UserError(f'this needs {package}: run pip install "ebnlang[{extra}]"')
