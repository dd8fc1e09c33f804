"""The table that says which act each flag reports."""

import re
import tomllib
from pathlib import Path

from ebnlang.source import limits
from ebnlang.source.bundled import bundled_folder
from ebnlang.source.decoding import read_text
from ebnlang.source.errors import UserError
from ebnlang.source.names import MOST_SEARCHES, did_you_mean, fold, is_name
from ebnlang.source.wording import quote, too_new

VERSION = 1
_FORM = 'under `[flags]`, each line is like `BumpInEnemy = "DetectPawn(ENEMY)"`'


class Table:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or bundled_folder("specs") / "score.toml"
        text = "\n".join(read_text(self.path, limits.SOURCE_BYTES).splitlines())
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        try:
            self.acts = _acts(tomllib.loads(text))  # by flag
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UserError(f"cannot read {self.path}: {error}; {_FORM}") from error
        except ValueError as error:
            raise UserError(f"cannot read {self.path}: {error}") from error
        self._flags = {fold(flag): flag for flag in self.acts}
        self._searches = 0

    def find(self, flag: str) -> str | None:
        """The table's own spelling of a flag."""
        return self._flags.get(fold(flag))

    def complaint(self, flag: str) -> str:
        self._searches += 1
        meant = did_you_mean(flag, self.acts) if self._searches <= MOST_SEARCHES else ""
        return f"unknown flag {quote(flag)}{meant}" if flag else "a flag has no name"


def _acts(data: dict[str, object]) -> dict[str, str]:
    data = {fold(key): value for key, value in data.items()}
    version, flags = data.pop("version", VERSION), data.pop("flags", None)
    if type(version) is not int or version < 1:
        raise ValueError(f"its `version` must be a whole number, such as {VERSION}")
    if version > VERSION:
        raise ValueError(too_new("the table", version, VERSION))
    if data:
        stray = next(iter(data)).encode("unicode_escape").decode()  # it may hold a line break
        raise ValueError(f"{quote(stray)} does not belong at the top; {_FORM}")
    if not isinstance(flags, dict) or not flags:
        raise ValueError(f"it has no flags; {_FORM}")
    acts: dict[str, str] = {}
    seen: dict[str, str] = {}
    for flag, act in flags.items():
        if not re.fullmatch(r"\w+", flag):
            raise ValueError(f"the flag {flag!r} is not one word of letters, digits and `_`")
        if (first := seen.setdefault(fold(flag), flag)) != flag:
            raise ValueError(f"{quote(first)} and {quote(flag)} are one flag")
        term = re.sub(r"\s*([(),])\s*", r"\1", act.strip()) if isinstance(act, str) else ""
        if not is_name(term) or term.count("(") != term.count(")"):
            raise ValueError(f"the act for {quote(flag)} is not a term; {_FORM}")
        acts[flag] = term
    return acts
