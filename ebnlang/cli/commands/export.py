"""ebn export: a network as source code."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_plain
from ebnlang.cli.options import Net, output_option


class Language(StrEnum):
    C = "c"
    CSHARP = "csharp"
    JS = "js"
    GDSCRIPT = "gdscript"


To = Annotated[
    Language, typer.Option(metavar="LANGUAGE", help="c (for C++ too), csharp, js or gdscript.")
]
SourceFile = Annotated[
    Path | None, output_option("FILE", "The file to write.", default="NAME.h, .cs, .mjs or .gd")
]
Name = Annotated[
    str | None,
    typer.Option(
        "--name", metavar="NAME", help="What the code calls it.", show_default="NET's name"
    ),
]


def command(net: Net, to: To, output: SourceFile = None, name: Name = None) -> None:
    """Write a network as one source file that needs nothing else.

    It selects just as the engine does. Its first lines say how to call it.

    Example: ebn export veteran --to c --name guard
    """
    from ebnlang.source.files import SOURCE_SUFFIXES, write_whole

    if output and output.suffix.lower() in SOURCE_SUFFIXES:
        raise typer.BadParameter(f"the code would go to {output}, which is not a file for it")

    from ebnlang.export.targets import TARGETS, default_name, export
    from ebnlang.loading import load

    network = load(net)
    name = default_name(network.name) if name is None else name
    source = export(network, to, name)
    output = output or Path(name + TARGETS[to].suffix)
    write_whole(output, source)
    show_plain(f"Wrote {output}")
