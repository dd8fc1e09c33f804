"""How names are compared, and how a wrong one finds the name that was meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

# Below this likeness, a suggestion misleads more often than it helps.
LIKENESS = 0.7
# Each search for the nearest name reads every name, so only the first mistakes get one.
MOST_SEARCHES = 20

# A term, as in At(Room(1)). The second module that one act of a .bdi file gives is Go(Home)#2.
_TERM = re.compile(r"[^\W\d][\w\u0300-\u036f]*(\([\w\u0300-\u036f(),.-]+\))?(#[0-9]+)?")


def is_name(text: str) -> bool:
    return text.isidentifier() or _TERM.fullmatch(text) is not None


def functor(term: str) -> str:
    """A term without its arguments."""
    return term.partition("(")[0]


def terms_like(term: str, known: Iterable[str]) -> list[str]:
    """The known term that this is, in any case; or else all those with its functor."""
    key = fold("".join(term.split()))
    alike = [each for each in known if functor(fold(each)) == functor(key)]
    return [each for each in alike if fold(each) == key] or alike


def fold(name: str) -> str:
    """The form under which two spellings of one name are equal."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", name).casefold())


def term_key(name: str) -> str:
    """As `fold`, for a name from Python, where a term may be written `Give(a, b)`."""
    if "(" in name:
        name = "".join(piece.strip() for piece in re.split("([(),])", name))
    return fold(name)


def nearest(name: str, known: Iterable[str], likeness: float = LIKENESS) -> str | None:
    spellings = {fold(candidate): candidate for candidate in known}
    matches = difflib.get_close_matches(fold(name), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The tail of a one-line error: a suggestion, or nothing."""
    meant = nearest(name, known)
    return f"; did you mean {meant}?" if meant else ""


def other_functors(term: str, known: Iterable[str]) -> list[str]:
    """The functors of the known terms, except this term's own."""
    own = fold(functor(term))
    return [each for each in dict.fromkeys(map(functor, known)) if fold(each) != own]
