import json

import pytest


def test_the_scoreboard_names_both_players(call):
    done = call("run", "veteran", "--against", "reactive", "--seconds", 10)
    assert done.exit_code == 0, done.stderr
    assert all(word in done.stdout for word in ("veteran", "reactive", "Frags"))


def test_json_has_only_the_result_even_when_a_behaviour_prints_and_raises(ebn, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from ebnlang.agent import action\n"
        "@action('Explore')\n"
        "def explore(bot):\n"
        "    print('lost')\n"
        "    yield 1 / 0\n"
    )
    done = ebn("run", "veteran", "--against", "fsm", "--with", "mine.py", "--seconds", 2, "--json")
    result = json.loads(done.stdout)
    assert result["seconds"] == 2
    assert [player["name"] for player in result["players"]] == ["veteran", "fsm"]
    assert result["players"][0]["modules"]["Explore"] > 1
    assert "module Explore" in done.stderr
    assert done.stderr.count("ZeroDivisionError") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.ebn"], "absent.ebn"),
        (["vetran"], "veteran"),
        (["broken.ebnc"], "broken.ebnc"),
        (["veteran", "--map", "absent.map"], "absent.map"),
        (["veteran", "--with", "absent.py"], "absent.py"),
        (["misspelt.ebn"], "Explore"),
    ],
)
def test_a_mistake_ends_in_one_line(call, tmp_path, arguments, cause):
    (tmp_path / "broken.ebnc").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "misspelt.ebn").write_text(
        "Goal condition Seen endGoal Module action Explor effects Seen endModule"
    )
    done = call("run", *arguments)
    assert done.exit_code == 1
    [line] = done.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    "arguments", [["--seconds", "nan"], ["--ally", "veteran"], ["--team", "1"]]
)
def test_a_wrong_call_exits_with_2(call, arguments):
    assert call("run", "veteran", *arguments).exit_code == 2
