"""Makes docs/lints.md from the rules' own text: python -m tools.lints_page"""

import tomllib
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from ebnlang import lint
from ebnlang.cli.diagnostics import render
from ebnlang.link.linker import link
from ebnlang.lint.linter import check, rules, warning_codes
from ebnlang.loading import read_source
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.diagnostic import Diagnostic, Severity
from ebnlang.source.files import write_whole
from ebnlang.source.span import Source

PAGE = Path(__file__).resolve().parent.parent / "docs" / "lints.md"
INTRODUCTION = """\
# Warnings and errors

<!-- Made by `python -m tools.lints_page` from ebnlang/lint/rules/ and ebnlang/lint/codes.toml. -->

`ebn lint NET` reports these. An error stops a network from loading. A warning fails only
`ebn lint --strict`. A code keeps its meaning in later releases.

While a network has errors, the warnings that could follow from them wait. A file with no goals is a
library, and the rules that need a whole network stay silent for it.

## Silencing a warning

```text
# allow: unreachable-goal -- it is only here to hold ShootEnemy back
Goal condition Not LowAmmo context LowAmmo endGoal
```

The comment holds one or more codes, and then any reason. It covers the block that it stands above,
within, or at the end of, and the warnings whose `^^^` is in that block. For a block in a file that
you import, put the comment on an edit of it, which may be empty:

```text
# allow: unreachable-goal
Override Goal condition Not LowAmmo endGoal
```

A comment on a `For` covers the For itself and all the blocks in it. One on a block in a For, or on
an edit of one of its members, covers every round. The same comment allows a finding of
[`ebn check`](language/testing.md#check).
"""


class Entry(NamedTuple):
    code: str
    severity: Severity
    summary: str
    body: str
    example: str  # empty where one file cannot show it


def entries() -> list[Entry]:
    texts = tomllib.loads(Path(lint.__file__).with_name("codes.toml").read_text(encoding="utf-8"))
    texts |= {code: rule.__doc__ for code, rule in rules().items()}
    return [_entry(code, texts[code]) for code in sorted(texts)]


def _entry(code: str, text: str) -> Entry:
    prose, indent, example = text.strip().partition("\n\n    ")
    summary, _, body = prose.partition("\n\n")
    severity = Severity.WARNING if code in warning_codes() else Severity.ERROR
    return Entry(code, severity, summary, body, dedent(indent + example).strip())


def diagnostics_of(example: str) -> tuple[Diagnostic, ...]:
    name = "bot.bdi" if example.startswith("identity(") else "bot.ebn"
    return check(link(Source(name, example), None, read_source), STANDARD).diagnostics


def section(entry: Entry) -> str:
    parts = [f"### {entry.code}", entry.summary, entry.body]
    if entry.example:
        found = next(each for each in diagnostics_of(entry.example) if each.code == entry.code)
        report = "\n".join(line.plain for line in render(found)).rstrip()
        parts += [f"```text\n{entry.example}\n```", f"```text\n{report}\n```"]
    return "\n\n".join(filter(None, parts))


def page() -> str:
    parts = [INTRODUCTION.rstrip()]
    for title, severity in ("Warnings", Severity.WARNING), ("Errors", Severity.ERROR):
        listed = [entry for entry in entries() if entry.severity is severity]
        rows = [f"| [`{entry.code}`](#{entry.code}) | {entry.summary} |" for entry in listed]
        table = "\n".join(["| Code | Means |", "|---|---|", *rows])
        parts += [f"## {title}", table, *map(section, listed)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    write_whole(PAGE, page())
