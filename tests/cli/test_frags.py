"""`--mode tdm` and `--frags`, in the commands that play one match."""

import json

import pytest

from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.trace.reading import read_trace


def test_a_team_game_ends_at_its_limit_and_nobody_aims_at_a_teammate(call):
    trace = "tdm.jsonl"
    sides = "veteran --ally champion --against fsm --against reactive"
    result = json.loads(call(f"run {sides} --mode tdm --frags 3 --trace {trace} --json").stdout)
    scores = {each["team"]: each["score"] for each in result["teams"]}
    for team, score in scores.items():
        assert score == sum(each["frags"] for each in result["players"] if each["team"] == team)
    steps = list(read_trace(trace, ShooterPart).steps)
    assert steps[-1].scene.team_scores == scores
    assert max(steps[-2].scene.team_scores.values()) < 3 <= max(scores.values())
    team_of = {player.id: player.team for player in steps[-1].scene.players}
    aims = {
        (team_of[turn.player], team_of[fields["target"]])
        for step in steps
        for turn in step.turns
        for name, fields in turn.activity.commands
        if name == "Shoot" and fields["target"]
    }
    assert aims == {(0, 1), (1, 0)}


def test_a_limit_of_frags_lifts_the_default_minute_but_not_seconds(call):
    result = json.loads(call("run veteran --against fsm --frags 12 --json").stdout)
    assert result["seconds"] > 60 and max(each["frags"] for each in result["players"]) == 12
    shown = call("run veteran --against fsm --frags 12 --seconds 1")
    assert "After 1 game" in shown.stdout and "before anyone had 12 frags" in shown.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run veteran", "needs an opponent"),
        ("run veteran --against fsm --mode ctf", "frags do not decide ctf"),
        ("run veteran --engine doom", "built-in arena"),
        ("run veteran --server 127.0.0.1:0", "the server sets"),
        ("run veteran --game game.py", "the game decides"),
        ("arena --port 0 --mode dom", "frags do not decide dom"),
        ("tournament veteran fsm --mode dom", "frags do not decide dom"),
        ("tune veteran --game game.py -o out.ebn", "the game decides"),
    ],
)
def test_frags_are_refused_where_they_cannot_apply(call, line, cause):
    shown = call(f"{line} --frags 3")
    assert shown.exit_code == 2 and cause in shown.stderr
