"""Terms such as `Give(Coal, 2)`, and rows such as `(Coal, 2)`: their parts and their one spelling.

A term is one name, so it is one token. Inside its brackets a comma always separates.
"""

import math
import re
import unicodedata
from collections.abc import Iterator

from ebnlang.source import limits
from ebnlang.source.wording import quote

Argument = int | float | str

# A name or a number. The `#2` of a .bdi file's second act is neither.
ATOM = re.compile(r"(?<![^\s(,])[^\s(),]++")
_PIECE = re.compile(r"[(),]|[^\s(),]+")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9]+)?")
_SERIAL = re.compile(r"#[0-9]+\Z")


def number_spelling(text: str) -> str:
    """With a decimal point, a digit on each side of it, and no plus sign."""
    text = text.replace(",", ".").lower().replace("+", "")
    return re.sub(r"(?<![0-9])\.", "0.", re.sub(r"\.(?![0-9])", ".0", text))


def number_name(value: float) -> str:
    """A number with all its digits, as a comparison's name or a message has it."""
    return repr(value + 0.0).removesuffix(".0").replace("+", "")


def hundredth(percentage: float) -> str:
    """To 15 digits, so that the rounding of the division does not show."""
    return f"{percentage / 100:.15g}"


def is_number(atom: str) -> bool:
    return _NUMBER.fullmatch(atom) is not None and math.isfinite(float(atom))


def is_functor(atom: re.Match[str]) -> bool:
    return atom.string.startswith("(", atom.end())


def fault_in(text: str) -> tuple[int, int, str] | None:
    """Where a term or row with matching brackets is wrong, and why."""
    if len(text) > limits.TERM_LENGTH.most:
        return 0, len(text), limits.TERM_LENGTH.refusal
    last, last_end = ",", 0
    for match in _PIECE.finditer(_SERIAL.sub("", text)):
        piece, fault = match[0], None
        if piece == "(":
            if match.start() and not (last.isidentifier() and last_end == match.start()):
                fault = "a bracket opens only straight after a name"
        elif piece in ",)":
            fault = f"an argument is missing before {quote(piece)}" if last in "(," else None
        elif last not in "(,":
            fault = f"a comma is missing before {quote(piece)}"
        elif not (piece.isidentifier() or is_number(piece)):
            fault = f"{quote(piece)} is neither a name nor a number"
        if fault:
            return *match.span(), fault
        last, last_end = match[0], match.end()
    return None


def normalised(text: str) -> str:
    """A valid term's name, as a .bdi file gives it too: in NFC, and with no spaces."""
    text = ATOM.sub(lambda atom: number_spelling(atom[0]) if is_number(atom[0]) else atom[0], text)
    return unicodedata.normalize("NFC", "".join(text.split()))


def argument_places(term: str) -> Iterator[tuple[int, int]]:
    """The start and end of each argument of a term or row. In quotes, one may be empty."""
    depth, start, end = 0, 0, 0
    for match in _PIECE.finditer(term):
        if depth == 1 and match[0] in ",)":
            yield (start, end) if start else (end, end)
            start = 0
        elif depth == 1 and not start:
            start = match.start()
        depth += (match[0] == "(") - (match[0] == ")")
        end = match.end()


def arguments_of(term: str) -> tuple[Argument, ...]:
    """A number is a number, and a name or a nested term is its text."""
    return tuple(_argument(term[start:end]) for start, end in argument_places(term))


def _argument(text: str) -> Argument:
    if not _NUMBER.fullmatch(text):
        return text
    try:
        return int(text)
    except ValueError:
        return float(text)
