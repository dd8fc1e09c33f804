"""Shows the result of a match."""

from ebnlang.cli.console import out, show_json
from ebnlang.cli.tables import show_table, table_of
from ebnlang.shooter.common.teams import TEAM_NAMES
from ebnlang.shooter.match.match import Result

MODULES_SHOWN = 3


def show_scoreboard(result: Result, as_json: bool = False) -> None:
    if as_json:
        show_json(result.to_json())
        return
    teams = bool(result.team_scores)
    captures = teams and any(score.captures for score, _ in result.players)
    figures = ("Captures",) * captures + ("Frags", "Kills", "Deaths", "Hits", "Score")
    table = table_of(("Player",) + ("Team",) * teams, figures)
    table.columns[0].style = "bold"
    table.add_column("Most selected", style="dim", overflow="fold")
    for score, modules in sorted(result.players, key=lambda each: -each.score.frags):
        side = (_team_name(score.team),) * teams + (score.captures,) * captures
        counts = (score.frags, score.kills, score.deaths, score.hits, f"{score.score:.1f}")
        favourites = ", ".join(list(modules)[:MODULES_SHOWN])
        table.add_row(*map(str, (score.name, *side, *counts, favourites)))
    totals = (f"{_team_name(team)} {score}" for team, score in result.team_scores.items())
    out.print(f"After {result.seconds:g} game seconds" + ": " * teams + ", ".join(totals) + "\n")
    show_table(table)


def _team_name(team: int) -> str:
    return TEAM_NAMES.get(team, "")
