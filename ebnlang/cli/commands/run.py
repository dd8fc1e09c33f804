"""ebn run: play a match."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import show_note, show_warning
from ebnlang.cli.options import Json, Net, Seed, With, net_option
from ebnlang.cli.playing import (
    DEFAULT_SECONDS,
    Engine,
    EngineOption,
    Map,
    Mode,
    ModeOption,
    Seconds,
    load_playable,
    opened_game,
    password,
    playing,
)

if TYPE_CHECKING:
    from ebnlang.shooter.match.base import Match

Against = Annotated[list[str] | None, net_option("An opponent.")]
Ally = Annotated[list[str] | None, net_option("A teammate.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Play on a Gamebots server. Reads EBN_PASSWORD."),
]
Name = Annotated[str | None, typer.Option(metavar="NAME", help="The bot's name in the game.")]
Team = Annotated[
    int | None, typer.Option(metavar="N", min=-1, max=255, help="The team to ask a server for.")
]
TraceFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Record the match, for `ebn view`.")
]
View = Annotated[bool, typer.Option("--view", help="Play in real time, with a live page.")]
Watch = Annotated[
    bool, typer.Option("--watch", help="Play in real time, and reload a network when it is saved.")
]


def command(
    net: Net,
    against: Against = None,
    ally: Ally = None,
    level: Map = None,
    mode: ModeOption = Mode.DM,
    engine: EngineOption = Engine.BUILTIN,
    seconds: Seconds = None,
    seed: Seed = 0,
    with_files: With = None,
    server: Server = None,
    name: Name = None,
    team: Team = None,
    trace: TraceFile = None,
    view: View = False,
    watch: Watch = False,
    as_json: Json = False,
) -> None:
    """Play a match and show the scoreboard.

    In the built-in arena it lasts 60 game seconds and runs as fast as it can; with --view or
    --watch, until Ctrl-C. On a server it lasts until the game ends.

    Example: ebn run veteran --against reactive
    """
    if server and (against or ally or level or mode is not Mode.DM or engine is not Engine.BUILTIN):
        raise typer.BadParameter("with --server, the server chooses the game and the other players")
    if team is not None and not server:
        raise typer.BadParameter("--team needs --server; here, use --ally and --against")
    if ally and mode is Mode.DM:
        raise typer.BadParameter("--ally needs a team game: add --mode ctf or --mode dom")

    from ebnlang.agent.registry import run_files
    from ebnlang.cli.observing import observing
    from ebnlang.cli.scoreboard import show_scoreboard
    from ebnlang.shooter.bot.standard import standard_registry

    registry = standard_registry(run_files(with_files))
    ours = load_playable([net, *(ally or ())], registry)
    theirs = load_playable(against or (), registry)
    match: Match | None = None
    try:
        with playing(), ExitStack() as stack:
            if server:
                from ebnlang.engine.mind import Mind
                from ebnlang.shooter.bot.loop import Agent
                from ebnlang.shooter.gamebots.address import parse_address
                from ebnlang.shooter.gamebots.client import Client
                from ebnlang.shooter.match.remote import RemoteMatch

                name = name or ours[0].name
                agent = Agent(ours[0], registry, seed, show_warning)
                Mind(ours[0]).step({})  # any kernel is compiled now, not while the bot is shot at
                client = Client(*parse_address(server), name, team, password(), show_note)
                match = RemoteMatch(stack.enter_context(client), agent, name)
            else:
                from ebnlang.shooter.match.local import LocalMatch, line_up

                game = stack.enter_context(opened_game(engine, level, mode, seed))
                first, *rest = line_up(ours, theirs, mode)
                entrants = [first._replace(name=name), *rest]
                match = LocalMatch(game, entrants, registry, seed, show_warning)
                seconds = seconds or (None if view or watch else DEFAULT_SECONDS)
            nets = [net, *(ally or ()), *(against or ())]
            with observing(match, nets, server or "", trace, view, watch) as observers:
                match.play(seconds, observers)
    finally:
        if match and match.seconds:  # also when interrupted, or when the server was lost
            show_scoreboard(match.result(), as_json)
