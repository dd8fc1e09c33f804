"""Every code that a diagnostic can have, with its documentation.

A rule is a file of `rules`, named for its code, with a function `check`. Its docstring is its
page in the manual: a summary, a body, and last an indented example that earns the warning.
"""

import pkgutil
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import NamedTuple

from ebnlang.lint import rules as rules_package
from ebnlang.source.diagnostic import Severity

# Found while reading and linking. They are named here so that linting need not read codes.toml.
_OTHER_WARNINGS = (
    "ambiguous-comma",
    "bad-allow",
    "contradictory-desires",
    "inconsistent-case",
    "keyword-like-name",
)


class Entry(NamedTuple):
    code: str
    severity: Severity
    summary: str
    body: str
    example: str  # empty where one file cannot show it


@cache
def rules() -> dict[str, ModuleType]:
    return {
        module.name.replace("_", "-"): import_module(f"{rules_package.__name__}.{module.name}")
        for module in pkgutil.iter_modules(rules_package.__path__)
    }


def warning_codes() -> frozenset[str]:
    return frozenset([*rules(), *_OTHER_WARNINGS])


def entries() -> list[Entry]:
    texts = tomllib.loads(Path(__file__).with_name("codes.toml").read_text(encoding="utf-8"))
    texts |= {code: rule.__doc__ for code, rule in rules().items()}
    return [_entry(code, texts[code]) for code in sorted(texts)]


def _entry(code: str, text: str) -> Entry:
    prose, indent, example = text.strip().partition("\n\n    ")
    summary, _, body = prose.partition("\n\n")
    severity = Severity.WARNING if code in warning_codes() else Severity.ERROR
    return Entry(code, severity, summary, body, dedent(indent + example).strip())
