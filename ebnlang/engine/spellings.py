"""Finds the name that a caller means, or refuses it with the nearest one."""

from collections.abc import Iterable

from ebnlang.engine.errors import RefusalError
from ebnlang.source.names import did_you_mean, fold


class Spellings:
    """Names match in any letter case, as they do in the language."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._known = {fold(name): name for name in names}

    def __getitem__(self, name: object) -> str:
        if not isinstance(name, str):
            raise RefusalError(f"{name!r} is not the name of any {self._kind}")
        if (known := self._known.get(fold(name))) is None:
            hint = did_you_mean(name, self._known.values())
            raise RefusalError(f"the network has no {self._kind} named {name}{hint}")
        return known

    def each_once(self, names: Iterable[str]) -> list[str]:
        written: dict[str, str] = {}
        for name in names:
            if (first := written.setdefault(self[name], name)) != name:
                raise RefusalError(f"{self[name]} is given twice, as {first} and as {name}")
        return list(written)
