"""The table that says which act each flag reports, and how a change of state is written."""

import re
import tomllib
from pathlib import Path

from ebnlang.source import limits
from ebnlang.source.bundled import bundled_folder
from ebnlang.source.decoding import read_text
from ebnlang.source.errors import UserError
from ebnlang.source.names import MOST_SEARCHES, did_you_mean, fold, is_name
from ebnlang.source.wording import quote, too_new

VERSION = 2  # version 1 had no template
PLACEHOLDER = "{state}"
DEFAULT_TEMPLATE = "GotoState('{state}')"
_FORM = 'under `[flags]`, each line is like `BumpInEnemy = "DetectPawn(ENEMY)"`'


class FlagTable:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or bundled_folder("specs") / "score.toml"
        text = "\n".join(read_text(self.path, limits.SOURCE_BYTES).splitlines())
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        try:
            acts, self.template = _contents(tomllib.loads(text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UserError(f"cannot read {self.path}: {error}; {_FORM}") from error
        except ValueError as error:
            raise UserError(f"cannot read {self.path}: {error}") from error
        self.acts: dict[str, str] = acts or FlagTable().acts  # by flag
        self._flags = {fold(flag): flag for flag in self.acts}
        self._searches = 0

    def find(self, flag: str) -> str | None:
        """The table's own spelling of a flag."""
        return self._flags.get(fold(flag))

    def complaint(self, flag: str) -> str:
        self._searches += 1
        meant = did_you_mean(flag, self.acts) if self._searches <= MOST_SEARCHES else ""
        return f"unknown flag {quote(flag)}{meant}" if flag else "a flag has no name"


def _contents(data: dict[str, object]) -> tuple[dict[str, str], str]:
    """The acts, which a table with a template may leave out, and the template."""
    data = {fold(key): value for key, value in data.items()}
    version, flags = data.pop("version", VERSION), data.pop("flags", None)
    template = data.pop("template", None)
    if type(version) is not int or version < 1:
        raise ValueError(f"its `version` must be a whole number, such as {VERSION}")
    if version > VERSION:
        raise ValueError(too_new("the table", version, VERSION))
    if data:
        stray = next(iter(data)).encode("unicode_escape").decode()  # it may hold a line break
        raise ValueError(f"{quote(stray)} does not belong at the top; {_FORM}")
    if template is None:
        return _acts(flags), DEFAULT_TEMPLATE
    if not isinstance(template, str) or PLACEHOLDER not in template:
        raise ValueError(f'its `template` must hold {PLACEHOLDER}, as in "{DEFAULT_TEMPLATE}"')
    if template.splitlines() != [template]:
        raise ValueError("its `template` must be one line")
    return {} if flags is None else _acts(flags), template


def _acts(flags: object) -> dict[str, str]:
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
            if fold(flag) == "template":
                raise ValueError("its `template` must stand above `[flags]`")
            raise ValueError(f"the act for {quote(flag)} is not a term; {_FORM}")
        acts[flag] = term
    return acts
