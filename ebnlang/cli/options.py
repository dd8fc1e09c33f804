"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ebnlang.cli.console import show_warning

_NET_HELP = "An .ebn, .ebnc or .bdi file, or a bundled name such as veteran."
_NETWORK_SUFFIXES = (".ebn", ".ebnc", ".bdi")
_OTHER_FILES = {
    ".py": "is Python, which goes after --with or --game",
    ".map": "is a level, which goes after --map",
    ".jsonl": "is a trace, which `ebn view` opens",
}


def _check_nets(given: Any) -> Any:
    from ebnlang.source.bundled import bundled_networks

    for net in [given] if isinstance(given, str) else given or ():
        if kind := _OTHER_FILES.get(Path(net).suffix.lower()):
            raise typer.BadParameter(f"{net} {kind}")
        if (bundled := bundled_networks().get(net)) and not Path(net).is_file():
            own = Path(bundled.name)
            if own.is_file() and not own.samefile(bundled):
                show_warning(f"{net} is the bundled network; for your own, write {own}")
    return given


def _check_with(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or ():
        if path.suffix.lower() in _NETWORK_SUFFIXES:
            raise typer.BadParameter(f"{path} is a network, not Python")
    return paths


def _check_game(path: Path | None) -> Path | None:
    _check_with([path] if path else None)
    return path


def refuse_beside_a_game(given: dict[str, object]) -> None:
    """`given` has the value of each flag that is the shooter's alone."""
    if flags := [flag for flag, value in given.items() if value]:
        raise typer.BadParameter(f"{flags[0]} is for the shooter; with --game, the game decides")


def net_option(help: str) -> Any:
    return typer.Option(metavar="NET", help=help, callback=_check_nets)


Net = Annotated[str, typer.Argument(metavar="NET", help=_NET_HELP, callback=_check_nets)]
Nets = Annotated[list[str], typer.Argument(metavar="NET...", help=_NET_HELP, callback=_check_nets)]
Against = Annotated[list[str] | None, net_option("An opponent.")]
With = Annotated[
    list[Path] | None,
    typer.Option(
        "--with", metavar="FILE.py", help="Your own behaviours and measures.", callback=_check_with
    ),
]
GameOption = Annotated[
    Path | None,
    typer.Option(
        "--game", metavar="FILE.py", help="Play a game of your own.", callback=_check_game
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The same seed gives the same play.")]


def output_option(metavar: str, help: str, *suffixes: str, default: str | None = None) -> Any:
    """`-o`. Insisting on one of `suffixes` also keeps a slip from replacing a source file."""

    def check(path: Path | None) -> Path | None:
        if path and suffixes and path.suffix.lower() not in suffixes:
            raise typer.BadParameter(f"{path} must end in {' or '.join(filter(None, suffixes))}")
        return path

    return typer.Option(
        "--output", "-o", metavar=metavar, help=help, callback=check, show_default=default or True
    )
