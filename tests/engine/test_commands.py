import pytest

SOURCE = """Resource name Legs endResource
Goal condition Safe endGoal
Module precondition CanWalk action Walk effects Safe 0.7 using Legs endModule
Module precondition CanRun action Run effects Safe using Legs endModule
Scenario name Walks given CanWalk 1 after 1 expect Walk Not Run for 3 endScenario
"""
FAILING = """Scenario name KeepsWalking
  given CanWalk 1 after 2 expect Walk
  given CanRun 1 after 1 expect Walk Not Run
endScenario
Scenario name StartsAfresh given CanRun 0.35 after 1 expect Not Run for 9 endScenario
"""


@pytest.fixture
def run(tmp_path, call):
    (tmp_path / "good.ebn").write_text(SOURCE)
    (tmp_path / "bad.ebn").write_text(SOURCE + FAILING)
    return call


def test_scenarios_that_pass(run):
    result = run("test good.ebn")
    assert result.exit_code == 0
    assert result.stdout == "ok   good.ebn: Walks\n1 passed, 0 failed\n"


def test_a_failure_shows_the_place_and_why_the_module_lost(run):
    result = run("test good.ebn bad.ebn")
    assert result.exit_code == 1
    for words in (
        "FAIL bad.ebn: KeepsWalking",
        "expected Walk to run, and Run not to run in cycle 3",
        "bad.ebn:8:",
        "Walk did not run: Run took Legs (execution value 1.75 against 1.225).",
        "expected Run not to run in cycle 2",
        "2 passed, 2 failed",
    ):
        assert words in result.stdout


def test_a_file_without_scenarios_gets_a_warning(run):
    result = run("test body")
    assert result.exit_code == 0
    assert "body has no scenarios" in result.stderr


def test_explaining_every_module_or_one(run):
    everything = run("explain good.ebn CanWalk=1 canrun=0,5 --cycles 1").stdout
    assert "Cycle 1: Walk ran.\nTrue: CanWalk 1, CanRun 0.5\n" in everything
    assert "\nWalk        0.700         1.000 0.700     0.600 selected\n" in everything
    assert "Run did not run: its execution value 0.5 is not above the threshold" in everything
    one = run("explain good.ebn CanWalk=1 --module run").stdout
    assert "Run did not run: its precondition CanRun is false." in one
    assert "Walk ran, with" not in one


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("explain good.ebn CanWlk=1", 1, "did you mean CanWalk?"),
        ("explain good.ebn CanWalk=2", 1, "must be from 0 to 1"),
        ("explain good.ebn CanWalk=nan", 1, "CanWalk is NaN"),
        ("explain good.ebn --module Wlk", 1, "did you mean Walk?"),
        ("explain good.ebn [bold]=1", 1, "[bold]"),
        ("explain good.ebn CanWalk", 2, "is not a name and a number"),
        ("explain good.ebn CanWalk=1 CanWalk=0", 2, "given twice"),
        ("explain good.ebn --cycles 0", 2, "--cycles"),
        ("explain body", 1, "no goals"),
        ("test absent.ebn", 1, "absent.ebn"),
    ],
)
def test_mistakes(run, line, status, words):
    result = run(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
