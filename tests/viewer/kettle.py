"""Plays and records a game that is no shooter, and makes its page: kettle.py TRACE PAGE."""

import sys
from pathlib import Path
from types import SimpleNamespace

import ebnlang
from ebnlang.agent import action, measure
from ebnlang.agent.loop import Agent
from ebnlang.agent.registry import Registry
from ebnlang.trace.reading import read_trace
from ebnlang.trace.records import Header, Step, Trace, Turn
from ebnlang.trace.writing import trace_writer
from ebnlang.viewer.page import replay_page

NETWORK = ebnlang.loads("""
Goal condition Tea endGoal
Module precondition Not Hot action Heat effects Hot endModule
Module precondition Hot action Pour effects Tea endModule
""")
FUNCTIONS = [
    measure("Hot")(lambda kettle: kettle.degrees >= 100),
    action("Heat")(lambda kettle: setattr(kettle, "degrees", kettle.degrees + 20)),
    action("Pour")(lambda kettle: setattr(kettle, "degrees", 20)),
]


def main(trace_file, page_file):
    agent = Agent(NETWORK, Registry(FUNCTIONS), SimpleNamespace(degrees=20))
    played = Trace(Header("kitchen", ["cook"], [NETWORK]), [])
    with trace_writer(trace_file, played.header) as writer:
        for time in range(60):
            fresh, states = time == 0, agent.step(time=time)
            played.steps.append(Step(time, [Turn("", NETWORK, fresh, agent._inputs, states)]))
            writer.write(played.steps[-1])

    trace = read_trace(trace_file)
    assert trace == played
    mind = ebnlang.Mind(trace.header.networks[0])
    selections = [step.turns[0].rerun(mind) for step in trace.steps]
    assert selections == [step.turns[0].selected for step in played.steps]
    assert {("Heat",), ("Pour",)} <= set(selections)
    page_file.write_text(replay_page(trace, warn=sys.exit), encoding="utf-8")
    assert not [name for name in sys.modules if name.startswith("ebnlang.shooter")]


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
