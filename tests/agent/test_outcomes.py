"""`Failed`, and the outcomes that an agent reports to its mind."""

import pytest

import ebnlang
from ebnlang.agent import Failed, action
from ebnlang.agent.loop import Agent
from ebnlang.agent.registry import Registry
from ebnlang.trace.reading import read_trace
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.trace.writing import trace_writer
from ebnlang.viewer.page import replay_page

WAYS = """
Resource name Body endResource Goal condition Fed endGoal
Module action Fish effects Fed 0.9 using Body endModule
Module action Hunt effects Fed 0.85 using Body endModule
Parameters {} endParameters
"""
ACTS = "des(angler, Fed). act(angler, Fish) causes bel(angler, Fed)."


@action("Fish")
def fish(body):
    yield "CASTING"
    raise Failed("no bite")


@action("Hunt")
def hunt(body):
    yield "STALKING"


def test_a_behaviour_that_gives_up_is_failed_in_silence_and_starts_afresh():
    said = []
    agent = Agent(ebnlang.loads(WAYS.format("")), Registry([fish, hunt]), None, report=said.append)
    assert [agent.step(time=time)["Fish"] for time in range(4)] == ["CASTING", "FAILED"] * 2
    assert said == []


@pytest.mark.parametrize("error", [Failed, KeyError])
def test_an_action_that_always_raises_gives_way(error):
    @action("Fish")
    def broken(body):
        raise error

    said, network = [], ebnlang.loads(WAYS.format("name Spreading value planned"))
    agent = Agent(network, Registry([broken, hunt]), None, report=said.append)
    assert sum("Fish" in agent.step(time=time) for time in range(1000)) <= 3
    assert len(said) == (error is KeyError)


@pytest.mark.parametrize("settings", ["name Spreading value planned", "name Learning value 0.3"])
def test_trust_replays_from_a_trace(settings, tmp_path):
    network = ebnlang.loads(WAYS.format(settings))
    agent, lived = Agent(network, Registry([fish, hunt]), None), []
    with trace_writer(tmp_path / "t.jsonl", Header("lake", ["angler"], [network])) as writer:
        for time in range(40):
            if time == 25:
                agent.reset()
            fresh, states = time in (0, 25), agent.step(time=time)
            writer.write(Step(time, [Turn("", network, fresh, agent._inputs, states)]))
            lived.append((agent.mind.snapshot(), agent.mind.explain()))
    trace = read_trace(tmp_path / "t.jsonl")
    mind = ebnlang.Mind(trace.header.networks[0])
    for step, then in zip(trace.steps, lived, strict=True):
        step.turns[0].rerun(mind)
        assert (mind.snapshot(), mind.explain()) == then
    assert mind.explain("Fish").trust < 0.8
    replay_page(trace, warn=pytest.fail)


def test_an_act_that_gives_up_has_no_effects_believed(tmp_path):
    (tmp_path / "a.bdi").write_text(ACTS)
    bites = iter([False, False, True])

    @action("Fish")
    def fish(body):
        if not next(bites):
            raise Failed

    agent = Agent(ebnlang.load(tmp_path / "a.bdi"), Registry([fish]), None)
    lived = [(agent.step(time=time), agent._inputs["Fed"]) for time in range(4)]
    failed, finished = {"Fish": "FAILED"}, {"Fish": "FINISHED"}
    assert lived == [(failed, 0), (failed, 0), (finished, 0), ({}, 1)]
