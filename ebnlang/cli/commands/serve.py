"""ebn serve: decide for a game in another process."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, show_note
from ebnlang.cli.options import Net

MOST_AGENTS = 2**32 - 2  # the file numbers them in 32 bits, and one number means none


def command(
    net: Net,
    shared_memory: Annotated[
        Path,
        typer.Option(metavar="FILE", help="The file to make and share."),
    ],
    agents: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_AGENTS, help="The size of the crowd.")
    ] = 1,
    once: Annotated[
        bool, typer.Option("--once", help="End when the first game leaves or dies.")
    ] = False,
) -> None:
    """Select for the agents of a C, C++ or C# game.

    They share a memory-mapped file, until Ctrl-C.

    Example: ebn serve veteran --shared-memory /dev/shm/minds --agents 100
    """
    from ebnlang.bridges.shared_memory.server import serve
    from ebnlang.loading import load

    network = load(net)
    announce_compiling()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the file is removed
    serve(network, agents, shared_memory, once, show_note)
