"""`ebn check` and `ebn explain --find`, as they are typed."""

import json
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUARD = """\
Resource name Body endResource
Sensor name Hurt input Health trueAt 20 falseAt 60 endSensor
Goal condition Safe strength 0.7 context Danger endGoal
Goal condition Not Hurt context Hurt endGoal
Module action Flee effects Safe using Body endModule
Module precondition "Goal" action Rest(Bed) effects Not Hurt using Body endModule
Module action Hide effects Safe 0.5 using Body endModule
Parameters name Spreading value planned endParameters
"""
RULE = "Rule name Flees when Danger expect Flee endRule\n"


@pytest.fixture
def run(call):
    def run(line, text=None):
        if text is not None:
            Path("a.ebn").write_text(text)
        return call(*shlex.split(line))

    return run


def codes(done):
    return [(each["code"], each["name"]) for each in json.loads(done.stdout)["findings"]]


def test_a_broken_rule_is_shown_at_its_source_with_a_scenario_to_paste(run):
    done = run("check a.ebn", GUARD + RULE)
    assert done.exit_code == 1
    for words in "error[broken-rule]", "a.ebn:9:11", "Rest(Bed) took Body", "no proof", "Tried ":
        assert words in done.stdout
    scenarios = [
        each["scenario"] for each in json.loads(run("check a.ebn --json").stdout)["findings"]
    ]
    assert all(each in done.stdout for each in scenarios)
    assert 'given Health 0 Danger 1 "Goal" 1 after 1 expect Flee' in scenarios[0]
    pasted = "\n".join([GUARD + RULE, *(each + "\n" for each in scenarios)])
    assert "0 passed, 2 failed" in run("test a.ebn", pasted).stdout
    again = json.loads(run("check a.ebn --json", pasted).stdout)["findings"]
    assert "name KeepsFlees2" in again[0]["scenario"]


def test_other_findings_fail_only_under_strict(run):
    assert run("check a.ebn", GUARD).exit_code == 0
    done = run("check a.ebn --strict --json")
    assert done.exit_code == 1
    assert codes(done) == [("never-wins", "Hide")]
    assert "no proof" in done.stderr


def test_comments_allow_findings_and_lint_accepts_them(run):
    text = GUARD.replace(
        "Module action Hide", "# allow: dithers never-wins stalls\nModule action Hide"
    )
    assert codes(run("check a.ebn --json", text + RULE)) == [("broken-rule", "Flees")]
    assert run("check a.ebn --strict", f"{text}# allow: broken-rule\n{RULE}").exit_code == 0
    assert "bad-allow" not in run("lint a.ebn").stdout
    Path("b.ebn").write_text(
        'Import "a.ebn"\nOverride Module name Hide endModule  # allow: never-wins'
    )
    assert run("check b.ebn --strict", GUARD + RULE).exit_code == 0  # nor is a rule inherited


def test_a_seed_repeats_a_run(run):
    first = run("check a.ebn --seed 7", GUARD + RULE).stdout
    assert run("check a.ebn --seed 7").stdout == first
    assert run("check a.ebn --seed 8").stdout.splitlines()[-2] != first.splitlines()[-2]


def test_a_compiled_network_keeps_its_rules(run):
    done = run(f"check {ROOT}/tests/samples/rules-2.ebnc")
    assert "the rule `RestsWhenDying` is broken" in done.stdout


def test_test_points_to_check_where_there_are_only_rules(run):
    assert "`ebn check` tests its rules" in run("test a.ebn", GUARD + RULE).stderr


def test_find_gives_a_command_that_shows_it(run):
    done = run("explain a.ebn --find rest", GUARD)
    words, command = done.stdout.splitlines()[:2]
    assert words == "Rest(Bed) runs with Health 0 and Goal 1."
    assert "Cycle 20: Rest(Bed) ran." in run(command.strip().removeprefix("ebn ")).stdout


def test_a_functor_stands_for_its_terms_unless_a_module_has_that_very_name(run):
    text = GUARD + "Module action Rest(Sofa) endModule Module action Hide(Cave) endModule"
    shown = run("explain a.ebn --module REST", text).stdout
    assert "Rest(Bed) did not run" in shown
    assert "Rest(Sofa) did not run" in shown
    assert "Hide(Cave)" not in run("explain a.ebn --module hide").stdout


def test_find_gives_a_history_where_no_steady_inputs_will_do(run):
    text = """
        Sensor name Thirsty input Water trueAt 2 falseAt 9 latch endSensor
        Goal condition Full endGoal
        Module precondition Thirsty Water > 3 action Sip effects Full endModule
        Parameters name Spreading value planned endParameters
    """
    shown = run("explain a.ebn --find Sip", text).stdout.splitlines()
    assert shown[1:3] == ["  given Water 0 after 1", "  given Water 5 after 1"]


def test_find_says_what_beats_a_module_that_never_runs(run):
    done = run("explain a.ebn --find Hide", GUARD)
    assert done.exit_code == 1
    assert "`Flee` beats it" in done.stdout


def test_find_refuses_what_it_would_ignore(run, ebn):
    assert run("explain veteran Health=1 --find Dodge").exit_code == 2
    assert "did you mean Dodge" in ebn("explain", "veteran", "--find", "Dodg").stderr
    assert "at most 1,000" in ebn("explain", "veteran", "--find=Dodge", "--cycles=1001").stderr


@pytest.mark.parametrize("name", ["veteran", "novice", "coward", "samurai", "berserker"])
def test_the_characters_keep_their_traits(run, name):
    assert "\nRule" in (ROOT / "specs" / f"{name}.ebn").read_text()
    done = run(f"check {name} --strict")
    assert (done.exit_code, done.stdout.splitlines()[0]) == (0, "No findings.")
