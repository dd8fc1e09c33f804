"""Finds a network's own name for one that a caller has written."""

from collections.abc import Iterable

from ebnlang.engine.errors import RefusalError
from ebnlang.source.names import did_you_mean, functor, term_key


class Spellings:
    """Names match in any letter case, as in the language, and terms with or without spaces."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._known = {term_key(name): name for name in names}
        self._numbers = {name: number for number, name in enumerate(self._known.values())}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and term_key(name) in self._known

    def __getitem__(self, name: object) -> str:
        if not isinstance(name, str):
            raise RefusalError(f"{name!r} is not the name of any {self._kind}")
        if (known := self._known.get(term_key(name))) is None:
            hint = did_you_mean(name, self._known.values())
            raise RefusalError(f"the network has no {self._kind} named {name}{hint}")
        return known

    def number(self, name: object) -> int:
        """Its place among the names."""
        return self._numbers[self[name]]

    def matching(self, name: str) -> list[str]:
        """That name; or else every term that has it as its functor."""
        terms = [each for key, each in self._known.items() if functor(key) == term_key(name)]
        return terms if terms and name not in self else [self[name]]

    def each_once(self, names: Iterable[str]) -> list[str]:
        """The network's spelling of each. Two spellings of one name are refused."""
        written: dict[str, str] = {}
        for name in names:
            if (first := written.setdefault(self[name], name)) != name:
                raise RefusalError(f"{self[name]} is given twice, as {first} and as {name}")
        return list(written)
