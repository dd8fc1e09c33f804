"""The languages that a network can be exported to."""

from collections.abc import Callable
from typing import NamedTuple

from ebnlang.export import c, csharp, gdscript, javascript
from ebnlang.export.ir import statements_in
from ebnlang.export.names import legal
from ebnlang.export.program import Program
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError


class Target(NamedTuple):
    suffix: str
    source: Callable[[Program, str], str]
    takes_names: bool  # a step's inputs come by name, so any may be left out
    most_lines: int = 4000  # of straight-line code; more takes too long to compile


TARGETS = {
    "c": Target(".h", c.source, False),
    "csharp": Target(".cs", csharp.source, False),
    # V8 does not optimise a function of much more than this.
    "js": Target(".mjs", javascript.source, True, most_lines=2000),
    "gdscript": Target(".gd", gdscript.source, True),
}


def default_name(stem: str) -> str:
    name = legal(stem)
    return name if name[:1].isalpha() else f"mind_{name}".rstrip("_")


def export(network: Network, target: str, name: str, unrolls: bool | None = None) -> str:
    """`unrolls` forces straight-line code, or loops over tables; by default the size decides."""
    if name != default_name(name):
        raise UserError(f"{name!r} cannot be a name in code: try {default_name(name)}")
    _, source, takes_names, most_lines = TARGETS[target]
    program = Program(network, takes_names, unrolls)
    if unrolls is None and sum(1 for _ in statements_in(program.cycle.body)) > most_lines:
        program = Program(network, takes_names, unrolls=False)
    return source(program, name)
