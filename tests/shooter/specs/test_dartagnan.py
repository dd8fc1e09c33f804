"""The tasks of benchmarks/dartagnan.py are what they claim to be, and `dartagnan` finishes them."""

from itertools import pairwise

import pytest

from benchmarks.dartagnan import TASKS, claim, contenders, summary
from benchmarks.errands.levels import LEVELS
from benchmarks.errands.trials import Contender, Outcome, Trial, attempt, built, location


@pytest.mark.parametrize("name", LEVELS)
def test_only_the_first_task_is_a_straight_run_and_every_trail_is_clear(name):
    level, tasks = built(name)
    assert not level.warnings
    straight = [level.reachable(location(task.start), location(task.flag)) for task in tasks]
    assert straight == [True, False, False, False, False]
    for task in tasks:
        assert len(task.crumbs) <= 4
        stops = map(location, (task.start, *task.crumbs, task.flag))
        assert all(level.reachable(*leg) for leg in pairwise(stops)), task.what


@pytest.mark.parametrize("slip", [None, 0.0], ids=["planned", "given"])
@pytest.mark.parametrize("name", LEVELS)
def test_dartagnan_finishes_every_task(name, slip):
    for task in TASKS:
        assert attempt(Contender("dartagnan", slip), Trial(name, task, 0), 30).finished, task


def test_a_seed_repeats_a_run_and_the_limit_ends_it():
    first, again, other = (attempt(Contender("ping"), Trial("desert", 5, s), 5) for s in (0, 0, 1))
    assert first == again != other
    assert (first.finished, first.seconds) == (False, 5)


def results(finishers):
    """One task and three seeds: each agent finishes on the seeds listed, in 10 s plus the seed."""
    return {
        label: {
            Trial("town", 1, seed): Outcome(seed in finishers.get(label, ()), 10 + seed, 4, 0, [])
            for seed in range(3)
        }
        for label in contenders(100)
    }


def test_means_are_of_the_runs_that_finished():
    rows = list(summary(results({"random-goal": [0, 1], "ping": [0, 1, 2]})))
    assert rows[:3] == [
        ["random", "0/3", 0, 0, "-", "-", "-"],
        ["random-goal", "2/3", 0, 1, "10.5", "4.0", "0.0"],
        ["ping", "3/3", 1, 1, "11.0", "4.0", "0.0"],
    ]


@pytest.mark.parametrize(
    ("alone", "row"),
    [
        ({}, [0, 2, 2, 1]),
        ({"ping": [0]}, [0, 2, 1, 0]),
        ({"random": [0]}, [0, 1, 1, 0]),
        ({"breadcrumb, rough": [2]}, [1, 2, 2, 0]),
    ],
)
def test_the_claim_gets_no_credit_for_what_a_single_agent_finishes(alone, row):
    assert list(claim(results({"dartagnan, rough": [0, 1]} | alone)))[-1] == ["rough", *row]
