"""ebn arena: a Gamebots server."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import playing, show_note, show_warning
from ebnlang.cli.match_options import MatchOptions, password
from ebnlang.cli.options import net_option

if TYPE_CHECKING:
    from ebnlang.shooter.arena.tcp.server import Server
    from ebnlang.shooter.match.local import LocalMatch


class Dialect(StrEnum):
    UT99 = "ut99"
    UT2004 = "ut2004"


@dataclass(frozen=True)
class ArenaOptions(MatchOptions):
    bot: Annotated[list[str] | None, net_option("A bot that the server plays itself.")] = None
    dialect: Annotated[
        Dialect, typer.Option(help="The protocol. With ut2004, EBN_PASSWORD sets a password.")
    ] = Dialect.UT99


def command(
    host: Annotated[
        str, typer.Option(metavar="HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int,
        typer.Option(metavar="PORT", min=0, max=65535, help="The port, or 0 for any that is free."),
    ] = 3000,
    *,
    options: ArenaOptions,
) -> None:
    """Serve a game to Gamebots clients.

    It runs in real time, until Ctrl-C, or until --seconds or --frags are reached.

    Example: ebn arena --bot reactive
    """
    from ebnlang.cli.scoreboard import show_scoreboard
    from ebnlang.cli.user_code import load_user_files
    from ebnlang.shooter.arena.tcp.server import Server
    from ebnlang.shooter.bot.standard import standard_registry
    from ebnlang.shooter.match.local import Entrant, LocalMatch
    from ebnlang.shooter.match.match import Standing
    from ebnlang.source.working_folder import working_in

    dialect, seconds = options.dialect, options.seconds
    own, their_folder = load_user_files(options.with_files)
    registry = standard_registry(own)
    entrants = [Entrant(network) for network in registry.load_playable(options.bot or ())]
    secret = password()
    if secret and dialect is Dialect.UT99:
        show_warning("EBN_PASSWORD is set, but anyone may join: only ut2004 has passwords")
        secret = None
    match = server = None
    try:
        with playing(), options.open_game() as game, working_in(their_folder):
            match = LocalMatch(game, entrants, registry, options.seed, show_warning)
            match.step()  # any kernel is compiled now, not while a client waits
            with Server(game, host, port, dialect, secret, show_note, len(entrants)) as server:
                show_note(f"Listening on {server.address}")
                server.serve(
                    seconds and seconds - match.seconds, partial(_after_tick, match, server)
                )
    finally:
        if match and server:  # also after Ctrl-C
            result = match.result()
            result.players.extend(Standing(score, {}) for score in server.departed)
            show_scoreboard(result)


def _after_tick(match: "LocalMatch", server: "Server") -> None:
    match.respond()
    if match.is_over:
        server.stop()
