"""The user's names as names in code: legal in every target, distinct, and never code themselves."""

import re
import unicodedata
from collections.abc import Collection, Sequence

_SPELT_OUT = {" >= ": " at least ", " <= ": " at most ", " > ": " above ", " < ": " below "}
LONGEST = 60  # C promises to tell apart only the first 63 characters of a name


def legal(name: str) -> str:
    """ASCII letters, digits and single underscores. `Near(1)` is `Near_1`, and `ß` is `u00df`."""
    for sign, words in _SPELT_OUT.items():
        name = name.replace(sign, words)
    if "(" in name:
        name = name.replace("-", "m")  # for minus, so that `At(-1)` differs from `At(1)`
    bare = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    plain = "".join(
        f"u{ord(each):04x}" if each.isalpha() and not each.isascii() else each for each in bare
    )
    return "_".join(re.findall("[A-Za-z0-9]+", plain))[:LONGEST].rstrip("_")


def distinct(names: Sequence[str], reserved: Collection[str] = ()) -> list[str]:
    """A name that is legal as it stands keeps its spelling, and any other gives way to it."""
    own = [name if re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) else "" for name in names]
    own = ["" if name in reserved or "__" in name else name for name in own]
    taken, found = {*own, *reserved}, []
    numbers: dict[str, int] = {}
    for name, kept in zip(names, own, strict=True):
        stem = legal(name)
        stem = candidate = stem if stem[:1].isalpha() else f"x{stem}"
        while not kept and candidate in taken:
            numbers[stem] = numbers.get(stem, 1) + 1
            candidate = f"{stem}_{numbers[stem]}"
        taken.add(kept or candidate)
        found.append(kept or candidate)
    return found


def class_name(name: str) -> str:
    """`guard_dog` is `GuardDogMind`, which no target's library has a class of."""
    return "".join(word[:1].upper() + word[1:] for word in name.split("_")) + "Mind"
