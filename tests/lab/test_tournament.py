import json
from xml.etree import ElementTree

import pytest

from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.shooter.match.lab_game import shooter_setup
from ebnlang.source.errors import UserError
from tests.lab.yard import IDLER, SHOOTER, YARD, in_yard, pair, side


def test_each_seed_is_played_both_ways_round_on_each_level_in_turn():
    two = shooter_setup(["courtyard", "warren"])
    matches = two.schedule(*pair(), 5)
    assert [(f.level.name, f.seed, f.swapped) for f in matches] == [
        ("courtyard", 0, False),
        ("courtyard", 0, True),
        ("warren", 1, False),
        ("warren", 1, True),
        ("courtyard", 2, False),
    ]
    assert shooter_setup(seed=1).schedule(*pair(), 2)[0].seed > 10**8


@pytest.mark.parametrize(("mode", "size"), [("dm", 1), ("ctf", 2), ("dom", 2)])
def test_twins_trade_places_exactly_when_sides_are_swapped(tmp_path, mode, size):
    # Which module runs, and so the statistics, tells where a bot was born.
    (tmp_path / "east.py").write_text(
        "from ebnlang.agent import measure\neast = measure('East')(lambda bot: bot.location.x > 0)"
    )
    text = f"{IDLER} Module name East precondition East action Stand effects EnemyHurt endModule"
    twins = side("a", text, size), side("b", text, size)
    own = in_yard(0.5, mode=mode, scripts=[tmp_path / "east.py"])
    [series] = play_pairs([twins], own, 12, RunOptions(workers=1))
    theres, backs = series.matches[::2], series.matches[1::2]
    assert any(match.a != match.b for match in theres)
    assert [(match.a, match.b) for match in theres] == [(match.b, match.a) for match in backs]
    assert (series.scoring.objective == "team_score") == (mode != "dm")


def test_the_better_side_leads_and_ebn_run_repeats_its_match(lab):
    [series] = play_pairs([pair()], in_yard(6), 4, RunOptions(workers=1))
    assert series.wins > 0 == series.losses
    assert series.difference().mean > 0
    last = series.matches[-1]
    shown = lab(
        f"run idler.ebn --against shooter.ebn --map yard.map --seconds 6 --json --seed {last.seed}"
    )
    shooter = json.loads(shown.stdout)["players"][1]
    assert (shooter["hits"], shooter["modules"]) == (last.a.hits, last.a.modules)


@pytest.mark.parametrize("mode", ["dm", "dom"])
def test_processes_give_what_this_process_does(mode):
    sides = side("a", "Import veteran"), side("b", "Import reactive")
    here, there = (
        play_pairs([sides], in_yard(4, mode=mode), 4, RunOptions(workers=count)) for count in (1, 2)
    )
    assert here == there


def test_no_match_sees_the_globals_of_another_and_a_fault_is_told_once(tmp_path):
    (tmp_path / "counter.py").write_text("matches = []\ndef fail(text): raise ValueError(text)")
    (tmp_path / "random.py").write_text("raise SystemExit('this must not hide the standard one')")
    (tmp_path / "own.py").write_text(
        "import counter, random\n"
        "from ebnlang.agent import action\n"
        "counter.matches.append(1)\n"
        "@action('Stand')\n"
        "def stand(bot):\n"
        "    counter.fail(f'match {len(counter.matches)}')\n"
        "    yield\n"
    )
    warnings = []
    play_pairs(
        [pair()],
        in_yard(scripts=[tmp_path / "own.py"]),
        4,
        RunOptions(workers=1, warn=warnings.append),
    )
    [warning] = warnings
    assert warning.endswith("ValueError: match 1")
    assert str(tmp_path / "counter.py") in warning


def test_two_sides_cannot_share_a_name():
    with pytest.raises(UserError, match="two different sides are called x"):
        play_pairs([(side("x", SHOOTER), side("x", IDLER))], in_yard(), 2, RunOptions(workers=1))


def test_json_has_every_pair(lab):
    shown = lab("tournament shooter.ebn idler.ebn idler.ebn --matches 3 --json")
    first, second, twins = json.loads(shown.stdout)["pairs"]
    assert list(first) == ["a", "b", "matches", "wins", "draws", "losses", "difference", "ci95"]
    assert first["wins"] + first["draws"] + first["losses"] == first["matches"] == 3
    assert first["ci95"][0] <= first["difference"] <= first["ci95"][1]
    assert second == first | {"b": "idler.ebn (2)"}
    assert (twins["draws"], twins["ci95"]) == (3, [0, 0])


def test_a_team_game_has_teams_and_their_score(lab):
    shown = lab("tournament shooter.ebn idler.ebn --mode dom --matches 2 --state s --json")
    assert set(json.loads(shown.stdout)["pairs"][0]["team_score"]) == {"difference", "ci95"}
    with open("s") as state:  # noqa: PTH123
        assert len(json.loads(state.readline())["sides"]["idler"]) == 3


def test_the_table_and_the_chart_keep_names_as_text(lab, tmp_path):
    name = "[b]$a_$<i>"
    (tmp_path / f"{name}.ebn").write_text(SHOOTER)
    shown = lab(
        f"tournament {name}.ebn idler.ebn --matches 16 --seconds 0.5 --map {YARD} --chart c.svg"
    )
    assert name in shown.stdout
    words = set(ElementTree.parse(tmp_path / "c.svg").getroot().itertext())
    assert {f"{name} against idler", "yard.map"} <= words


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "two networks"),
        ("idler.ebn --matches 1", 2, "--matches"),
        ("idler.ebn --team-size 2", 2, "needs a team game"),
        ("idler.ebn --mode ctf --team-size 60", 1, "players, not 120"),
        ("idler.ebn --cluster nonsense://here --workers 2", 2, "has the workers"),
        ("idler.ebn --chart c.gif", 1, ".svg, .png or .pdf"),
        ("idler.ebn --chart no/c.svg", 1, "folder is missing"),
        ("idler.ebn --state no/state", 1, "cannot write no/state"),
        ("idler.ebn --state runs", 1, "not a file"),
        ("idler.ebn --map nowhere", 1, "no level nowhere"),
        ("idler.ebn --with gone.py", 1, "cannot read gone.py"),
        ("idler.ebn --with broken.py", 1, "SyntaxError"),
    ],
)
def test_a_mistake_is_refused_before_any_match(lab, played, tmp_path, arguments, status, message):
    (tmp_path / "broken.py").write_text("not Python at all")
    shown = lab(f"tournament shooter.ebn {arguments}")
    assert (shown.exit_code, played) == (status, [])
    assert message in shown.stderr
