"""ebn run: play a match."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import playing, show_note, show_warning
from ebnlang.cli.match_options import (
    TEAM_MODES,
    Engine,
    MatchOptions,
    Mode,
    default_seconds,
    password,
)
from ebnlang.cli.options import Against, GameOption, Json, Net, net_option, refuse_beside_a_game
from ebnlang.source.wording import counted

if TYPE_CHECKING:
    from ebnlang.shooter.match.match import Match

Ally = Annotated[list[str] | None, net_option("A teammate.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Play on a Gamebots server. Reads EBN_PASSWORD."),
]
Name = Annotated[str | None, typer.Option(metavar="NAME", help="The bot's name in the game.")]
Team = Annotated[
    int | None, typer.Option(metavar="N", min=-1, max=255, help="The team to ask a server for.")
]
TraceOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Record the match, for `ebn view`.")
]
View = Annotated[bool, typer.Option("--view", help="Play in real time, with a live page.")]
Watch = Annotated[
    bool, typer.Option("--watch", help="Play in real time, and reload a network when it is saved.")
]
HumanOption = Annotated[
    bool, typer.Option("--human", help="Play against NET yourself, in the live page.")
]


def command(
    net: Net,
    against: Against = None,
    ally: Ally = None,
    *,
    game: GameOption = None,
    options: MatchOptions,
    server: Server = None,
    name: Name = None,
    team: Team = None,
    trace: TraceOption = None,
    view: View = False,
    watch: Watch = False,
    human: HumanOption = False,
    as_json: Json = False,
) -> None:
    """Play a match and show the scoreboard.

    In the built-in arena it runs as fast as it can, for 60 game seconds, or with --frags for an
    hour at most; with --view, --watch or --human, it has no limit of time. On a server it lasts
    until the game ends. With --game it is one episode of your own game.

    Example: ebn run veteran --against reactive
    """
    mode, seconds, frags, seed = options.mode, options.seconds, options.frags, options.seed
    is_builtin = options.engine is Engine.BUILTIN
    if game:
        refuse_beside_a_game(
            {
                "--against": against,
                "--ally": ally,
                "--map": options.level,
                "--name": name,
                "--frags": frags,
                "--human": human,
                "--mode": mode is not Mode.DM,
                "--engine": not is_builtin,
                "--seconds": seconds,
                "--server": server,
                "--team": team is not None,
            }
        )

        from ebnlang.cli.episode import run_episode

        run_episode(net, [game, *(options.with_files or ())], seed, trace, view, watch, as_json)
        return
    chooses_game = options.level or mode is not Mode.DM or not is_builtin
    if server and (against or ally or chooses_game):
        raise typer.BadParameter("with --server, the server chooses the game and the other players")
    if frags and server:
        raise typer.BadParameter("with --server, the server sets the limit of frags")
    if human and (server or not is_builtin):
        raise typer.BadParameter("--human needs the built-in arena")
    if frags and not (against or human) and is_builtin:
        raise typer.BadParameter("--frags needs an opponent: add --against")
    if team is not None and not server:
        raise typer.BadParameter("--team needs --server; here, use --ally and --against")
    if ally and mode is Mode.DM:
        raise typer.BadParameter(f"--ally needs a team game: {TEAM_MODES}")

    from ebnlang.cli.observers import attach_observers
    from ebnlang.cli.scoreboard import show_scoreboard
    from ebnlang.cli.user_code import load_user_files
    from ebnlang.shooter.bot.standard import standard_registry
    from ebnlang.shooter.match.local import Entrant, LocalMatch, line_up, sides
    from ebnlang.source.working_folder import working_in

    own, their_folder = load_user_files(options.with_files)
    registry = standard_registry(own)
    ours = registry.load_playable([net, *(ally or ())])
    theirs = registry.load_playable(against or ())
    match: Match | None = None
    person, view = None, view or human
    try:
        with playing(), ExitStack() as stack:
            if server:
                from ebnlang.shooter.match.remote import join_server

                entrant = Entrant(ours[0], team, name)
                match = stack.enter_context(
                    join_server(
                        server, entrant, registry, seed, password(), show_note, show_warning
                    )
                )
            else:
                arena = stack.enter_context(options.open_game())
                entrants = line_up(ours, theirs, mode, name)
                match = LocalMatch(arena, entrants, registry, seed, show_warning)
                if human:
                    from ebnlang.shooter.match.human import Human

                    person = Human(arena, sides(mode)[1])
                seconds = seconds or (None if view or watch else default_seconds(frags))
            nets = [net, *(ally or ()), *(against or ())]
            place = server or ""
            with (
                attach_observers(match, nets, place, trace, view, watch, person) as observers,
                working_in(their_folder),
            ):
                match.play(seconds, observers)
            if frags and not match.is_over:
                show_note(f"Time ran out before anyone had {counted(frags, 'frag')}.")
    finally:
        if match and match.seconds:  # also when interrupted, or when the server was lost
            show_scoreboard(match.result(), as_json)
