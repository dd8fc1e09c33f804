import pytest

import ebnlang
from ebnlang.agent import Runner, action

NETWORK = """
Resource name Legs amount 2 endResource
Goal condition Done endGoal
Module action Walk effects Done using Legs 2 endModule
Module action Hop effects Done using Legs 1 endModule
Module action Tap effects Done using Legs 1 endModule
Module action Sing effects Done endModule
"""


def counting(name, **options):
    @action(name, **options)
    def behaviour(log):
        log.append(f"{name} starts")
        try:
            yield from ("ONE", "TWO", "THREE")
        finally:
            log.append(f"{name} ends")

    return behaviour


def runner_with(*own, log=None, reports=None):
    behaviours = [*map(counting, ("Walk", "Hop", "Tap", "Sing")), *own]
    report = (reports if reports is not None else []).append
    return Runner(ebnlang.loads(NETWORK), behaviours, [] if log is None else log, report=report)


def test_a_behaviour_takes_one_step_a_cycle_and_starts_afresh_once_finished():
    runner = runner_with()
    states = [runner.step(["Walk"], time / 20)["Walk"] for time in range(5)]
    assert states == ["ONE", "TWO", "THREE", "FINISHED", "ONE"]


def test_it_pauses_for_a_module_that_leaves_it_enough():
    runner = runner_with()
    runner.step(["Hop"], 0.0)
    runner.step(["Tap", "Sing"], 0.1)
    assert runner.step(["Hop"], 0.2) == {"Hop": "TWO"}


def test_it_is_closed_before_a_rival_starts():
    log = []
    runner = runner_with(log=log)
    runner.step(["Walk"], 0.0)
    runner.step(["Hop"], 0.1)
    assert log == ["Walk starts", "Walk ends", "Hop starts"]


def test_one_that_resumes_outlasts_a_rival_but_not_a_long_wait():
    runner = runner_with(counting("Walk", resumes=True))
    runner.step(["Walk"], 0.0)
    runner.step(["Hop"], 0.1)
    assert runner.step(["Walk"], 0.2) == {"Walk": "TWO"}
    runner.step([], 5.0)
    assert runner.step(["Walk"], 5.1) == {"Walk": "ONE"}


def test_reset_closes_each_behaviour_once():
    log = []
    runner = runner_with(log=log)
    runner.step(["Walk", "Sing"], 0.0)
    runner.reset()
    runner.reset()
    assert log == ["Walk starts", "Sing starts", "Walk ends", "Sing ends"]


def test_a_fault_is_reported_once_and_the_others_play_on():
    @action("Walk")
    def stumble(_):
        yield 1 / 0

    reports = []
    runner = runner_with(stumble, reports=reports)
    runner.step(["Walk", "Sing"], 0.0)
    assert runner.step(["Walk", "Sing"], 0.1) == {"Walk": "FAILED", "Sing": "TWO"}
    [report] = reports
    assert "module Walk" in report and "in stumble" in report and "ZeroDivisionError" in report


def test_adopting_keeps_only_the_behaviours_that_remain():
    log = []
    runner = runner_with(log=log)
    runner.step(["Walk", "Sing"], 0.0)
    runner.adopt(ebnlang.loads(NETWORK + "Remove Module Sing"))
    assert log[-1] == "Sing ends"
    assert runner.step(["Walk"], 0.1) == {"Walk": "TWO"}


def test_a_bound_method_can_be_a_behaviour():
    class Singer:
        song = "LA"

        @action("Sing")
        def sing(self, _):
            yield self.song

    assert runner_with(Singer().sing).step(["Sing"], 0.0) == {"Sing": "LA"}


def test_a_missing_behaviour_is_named():
    with pytest.raises(ValueError, match="action Walk; did you mean Wallk"):
        Runner(ebnlang.loads(NETWORK), [counting("Wallk")], None)
