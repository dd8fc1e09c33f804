"""Finds the name that another is probably a typo for, without comparing every pair.

This is stricter than `names.nearest`, which corrects a name that is known to be wrong. Here
the likeness is the only evidence, and `EnemyFar` is no typo for `EnemyNear`, nor `Key2` for `Key1`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from ebnlang.source.names import fold

_SHORTEST = 4  # below this, any two names are alike
_SHORTEST_SUBSTITUTED = 6  # `Cold` and `Gold` are two words
_LONGEST = 64  # a name has a key for each of its letters
_MOST_PER_KEY = 4  # more than this is a family of names, and no typo
_WORD_LIKENESS, _NAME_LIKENESS = 0.65, 0.85
_WORD = re.compile(r"[A-Z]?[^A-Z_]+|[A-Z]")
_DIGITS = re.compile(r"\d+")


class TypoIndex:
    def __init__(self, known: Iterable[str], short: bool = False) -> None:
        """With `short`, a name may also be the shortest less a letter, as `Wod` is of `Wood`."""
        self._short = short
        self._by_numbers: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._indexes: dict[tuple[str, ...], dict[int, tuple[str, ...]]] = {}
        for name in known:
            self._by_numbers[tuple(_DIGITS.findall(name))].append(name)

    def of(self, name: str) -> list[str]:
        """Only names with the same numbers are searched, so generated ones cost little."""
        numbers = tuple(_DIGITS.findall(name))
        if (candidates := self._by_numbers.get(numbers, [])) in ([], [name]):
            return []
        if numbers not in self._indexes:
            self._indexes[numbers] = _index(candidates, self._short)
        index = self._indexes[numbers]
        found = (other for key in _keys(name, self._short) for other in index.get(key, ()))
        return [other for other in dict.fromkeys(found) if _is_typo(name, other)]


def _index(names: list[str], short: bool) -> dict[int, tuple[str, ...]]:
    by_key: dict[int, tuple[str, ...]] = {}
    for name in names:
        alone = (name,)  # shared by all its keys, most of which have no other name
        for key in _keys(name, short):
            held = by_key.setdefault(key, alone)
            if name not in held and len(held) < _MOST_PER_KEY:
                by_key[key] = held + alone
    return by_key


def _bare(name: str) -> str:
    return fold(name).replace("_", "")


def _deletions(text: str) -> list[str]:
    return [text, *(text[:place] + text[place + 1 :] for place in range(len(text)))]


def _words(name: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(name)]


def _keys(name: str, short: bool) -> Iterator[int]:
    """Two names share a key if they differ by a letter, or within one word."""
    if _SHORTEST <= len(bare := _bare(name)) <= _LONGEST:
        yield from map(hash, _deletions(bare))
        words = _words(name)
        for place, word in enumerate(words if len(words) > 1 else ()):
            yield hash((*words[:place], word[0], *words[place + 1 :]))
    elif short and len(bare) == _SHORTEST - 1:
        yield hash(bare)


def _is_typo(name: str, other: str) -> bool:
    mine, theirs = _bare(name), _bare(other)
    if mine == theirs:
        return fold(name) != fold(other)
    if min(len(mine), len(theirs)) < _SHORTEST and mine[0] != theirs[0]:
        return False  # `Ice` and `Rice` are two words
    if sorted(mine) == sorted(theirs):
        return True
    if not set(_deletions(mine)).isdisjoint(_deletions(theirs)):
        return _is_one_letter_typo(name, other)
    pairs = [pair for pair in zip(_words(name), _words(other), strict=False) if len(set(pair)) > 1]
    return (
        len(pairs) == 1
        and SequenceMatcher(None, *pairs[0]).ratio() >= _WORD_LIKENESS
        and SequenceMatcher(None, mine, theirs).ratio() >= _NAME_LIKENESS
    )


def _is_one_letter_typo(name: str, other: str) -> bool:
    """A change of initials makes other words, as from `DoorA` to `DoorB`, or `Near` to `Fear`."""
    mine, theirs = _words(name), _words(other)
    if len(_bare(name)) != len(_bare(other)):
        return mine[:-1] != theirs and theirs[:-1] != mine
    same_initials = [word[0] for word in mine] == [word[0] for word in theirs]
    return len(name) >= _SHORTEST_SUBSTITUTED and (same_initials or len(mine) != len(theirs))
