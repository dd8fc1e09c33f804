"""A fault in a behaviour, a measure or their file is reported, and stops there."""

import asyncio
import functools
import sys
from pathlib import Path

import pytest

import ebnlang
from ebnlang.agent import Runner, action, game, measure
from ebnlang.agent.faults import naming_exits
from ebnlang.agent.registry import Registry
from ebnlang.agent.user_files import run_files
from ebnlang.source.errors import UserError
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace
from tests.agent.test_runner import NETWORK, counting, runner_with

EATER = """Goal condition Fed endGoal Parameters name Spreading value planned endParameters
Module precondition Hungry action Eat cooldown 3 effects Fed endModule"""
HUNGRY = measure("Hungry")(lambda _: 1)


class UnprintableError(Exception):
    def __str__(self):
        raise StopIteration


def eater(*functions, reports=None):
    report = pytest.fail if reports is None else reports.append
    return ebnlang.Agent(ebnlang.loads(EATER), [HUNGRY, *functions], None, report=report)


def eats(function):
    return action("Eat")(functools.partial(function))


async def coroutine(_): ...


async def async_generator(_):
    yield


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda _: next(iter(())), "StopIteration"),
        (lambda _: iter([UnprintableError()]), "StopIteration"),
        (lambda _: (_ for _ in ()).throw(UnprintableError()), "UnprintableError"),
        (lambda body: coroutine(body), "async def"),
        (lambda body: async_generator(body), "async def"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_no_fault_counts_as_success(function, cause):
    runner = runner_with(action("Walk")(function), reports=(reports := []))
    assert [runner.step(["Walk"], time)["Walk"] for time in (0, 1)] == ["FAILED"] * 2
    [report] = reports
    assert report.startswith("module Walk failed") and cause in report


def test_a_forgotten_yield_from_is_reported_once_and_the_behaviour_goes_on():
    @action("Walk")
    def walk(_):
        yield (step for step in "ab")
        yield "LATER"

    runner = runner_with(walk, reports=(reports := []))
    states = [runner.step(["Walk"], time)["Walk"] for time in range(6)]
    assert states == ["", "LATER", "FINISHED"] * 2
    assert reports == ["module Walk yielded a generator, which does not run: write `yield from`"]


def test_a_behaviour_whose_state_cannot_be_printed_is_closed():
    @action("Walk")
    def walk(log):
        try:
            yield UnprintableError()
        finally:
            log.append("closed")

    runner_with(walk, log=(log := [])).step(["Walk"], 0)
    assert log == ["closed"]


@pytest.mark.parametrize("function", [coroutine, async_generator])
def test_async_def_is_refused_before_play(function):
    with pytest.raises(ValueError, match="action Eat is an `async def`"):
        Runner(ebnlang.loads(EATER), [eats(function)], None)
    with pytest.raises(ValueError, match="measure Hungry is an `async def`"):
        eater(eats(print), measure("Hungry")(functools.partial(function)))
    with pytest.raises(TypeError, match="game is an `async def`"):
        game(function)


def test_a_wrapper_that_awaits_is_a_plain_function():
    wrapper = functools.wraps(coroutine)(lambda body: asyncio.run(coroutine(body)))
    assert eater(eats(wrapper)).step() == {"Eat": "FINISHED"}


@pytest.mark.parametrize("error", [SystemExit(0), GeneratorExit(), asyncio.CancelledError()])
@pytest.mark.parametrize("culprit", ["module Eat", "measure Hungry"])
def test_an_exit_passes_through_a_host_and_a_command_names_it(error, culprit):
    def leave(_):
        raise error

    mark = action("Eat") if culprit == "module Eat" else measure("Hungry")
    agent = eater(eats(print), mark(leave))
    with pytest.raises(type(error)):
        agent.step()
    named = rf"{culprit} tried to end the program, in leave, at .*test_faults.py"
    with pytest.raises(UserError, match=named), naming_exits():
        agent.step()


def test_an_interrupted_behaviour_has_not_finished():
    @action("Walk")
    def walk(_):
        yield "FIRST"
        raise KeyboardInterrupt

    runner = runner_with(walk)
    runner.step(["Walk"], 0)
    with pytest.raises(KeyboardInterrupt), naming_exits():
        runner.step(["Walk"], 0)
    assert runner.step(["Walk"], 0) == {"Walk": "FIRST"}


def test_a_pause_counts_from_when_the_clock_went_back():
    runner = runner_with(log=(log := []))
    runner.step(["Sing"], 500)
    runner.step([], 10), runner.step([], 12)
    assert log == ["Sing starts"]
    runner.step([], 12.1)
    assert log == ["Sing starts", "Sing ends"]


@pytest.mark.parametrize("how", ["reset", "adopt"])
@pytest.mark.parametrize("when", ["in a step", "in its clean-up"])
def test_a_behaviour_may_close_itself_and_the_others(how, when):
    def close_all():
        smaller = ebnlang.loads(NETWORK + "Remove Module Sing Remove Module Walk")
        runner.reset() if how == "reset" else runner.adopt(smaller)

    @action("Walk")
    def walk(log):
        try:
            yield
            close_all()
            log.append("Walk goes on")
            yield
        finally:
            log.append("Walk ends")
            close_all()

    runner = runner_with(walk, log=(log := []), reports=(reports := []))
    runner.step(["Walk", "Sing"], 0)
    runner.step(["Walk", "Sing"] if when == "in a step" else ["Hop", "Sing"], 0.1)
    ends = ["Walk ends", "Sing ends"]
    if when == "in a step":
        ends = ["Sing ends", "Walk goes on", "Walk ends"]
    begins = ["Hop starts"] * (when != "in a step") + ["Sing starts"] * (how == "reset")
    assert (log, reports) == (["Sing starts", *ends, *begins], [])


@pytest.mark.parametrize("who", [action("Eat"), measure("Hungry")])
@pytest.mark.parametrize("how", ["reset", "adopt"])
def test_an_agent_may_be_changed_in_mid_step_and_its_trace_replays(tmp_path, who, how):
    other = ebnlang.loads("Goal condition Fed endGoal Module action Sing effects Fed endModule")

    def change(_):
        agent.reset() if how == "reset" else agent.adopt(other)
        return 1

    sing = action("Sing")(lambda _: None)
    agent = eater(eats(print), sing, who(change))
    with ebnlang.observe(agent, tmp_path / "t"):
        played = [tuple(agent.step()) for _ in range(3)]
    # A reset also ends the cooldown that the same step began.
    assert played == [("Eat",), *[("Eat",) if how == "reset" else ("Sing",)] * 2]
    trace = read_trace(tmp_path / "t", NotesPart)
    mind = ebnlang.Mind(trace.header.networks[0])
    assert [step.turns[0].rerun(mind) for step in trace.steps] == played


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("raise SystemExit", "SystemExit"),
        ("raise GeneratorExit('why')", "GeneratorExit: why"),
        ("raise type('Odd', (Exception,), {'__str__': None})", "Odd"),
    ],
)
def test_whatever_a_file_raises_is_named_with_its_line(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path(own := tmp_path / "own.py").write_text(f"\n{line}")
    with pytest.raises(UserError, match=rf"own.py:2: {cause}$"):
        run_files([own])


def test_a_proxy_among_the_functions_is_passed_over():
    class Proxy:
        def __call__(self): ...

        def __getattr__(self, name):
            raise RuntimeError("working outside of its context")

    assert Registry([Proxy(), counting("Walk")]).action_names == ("Walk",)
