"""`observe`, and the log of a host in another language."""

import io
import json
import os
import subprocess
import sys
import urllib.request
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image

import ebnlang
from ebnlang.agent import Failed, action
from ebnlang.source.errors import UserError
from ebnlang.trace.input_log import read_input_log
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace
from tests.engine.networks import any_network, chances, random_inputs

TEXT = """Goal condition Fed endGoal Parameters name Spreading value planned endParameters
Module precondition Hungry Food > 1 action Eat effects Fed endModule"""
HUNGRY = {"Hungry": 1, "Food": 2}


@action("Eat")
def eat(body):
    yield "CHEWING"


def storable(chance):
    """As the linker would make it: with no sensor that nothing mentions."""
    network = any_network(chance)
    mentioned = {literal.proposition for literal in network.literals}
    sensors = tuple(each for each in network.sensors if each.name in mentioned)
    network = replace(network, sensors=sensors)
    return replace(
        network, inputs=tuple(n for n in network.inputs if n in mentioned | network.named_measures)
    )


@settings(max_examples=40)
@given(chance=chances)
def test_a_trace_replays_whatever_was_done_to_the_mind(chance, tmp_path_factory):
    @action("Act")
    def act(body):
        if chance.random() < 0.3:
            raise Failed
        yield from range(chance.randrange(3))

    network, path = storable(chance), tmp_path_factory.mktemp("t") / "t.jsonl"
    subject = chance.choice([ebnlang.Mind(network), ebnlang.Agent(network, [act], None)])
    mind, lived = getattr(subject, "mind", subject), []
    for _ in range(3):
        subject.step(random_inputs(chance, network))
    saved = mind.snapshot()
    with ebnlang.observe(subject, trace=path):
        for _ in range(12):
            for event in chance.choices("rrrfsa", k=chance.randrange(3)):
                if event == "r":
                    mind.report(chance.choice(mind.network.modules).name, chance.random() < 0.5)
                elif event == "f":
                    subject.reset()
                elif event == "a":
                    subject.adopt(chance.choice([network, storable(chance)]))
                elif mind.network is network:
                    mind.restore(saved)
            selected = subject.step(random_inputs(chance, mind.network))
            lived.append((tuple(selected), mind.snapshot()))
    subject.step({})
    trace = read_trace(path, NotesPart)
    again = ebnlang.Mind(trace.header.networks[0])
    assert [(step.turns[0].rerun(again), again.snapshot()) for step in trace.steps] == lived


def test_notes_pictures_and_a_clock_that_starts_again(tmp_path):
    agent, pixels = (
        ebnlang.Agent(ebnlang.loads(TEXT), [eat], None),
        np.eye(3)[:, :, None] * [1, 0.2, 0],
    )
    with ebnlang.observe(agent, trace=tmp_path / "t.jsonl") as observer:
        assert (agent.observer, observer.url) == (observer, None)
        observer.picture(pixels)
        for time in 100, 101, 0:
            agent.step(HUNGRY, time)
        observer.note("</script> the end")
    assert agent.observer is None
    steps = read_trace(tmp_path / "t.jsonl", NotesPart).steps
    assert [step.time for step in steps] == [0, 1, 1.05, 1.05]
    assert [list(step.scene.notes) for step in steps] == [[], [], [], ["</script> the end"]]
    assert Image.open(io.BytesIO(steps[2].scene.picture)).getpixel((1, 1)) == (255, 51, 0)
    assert observer._repr_html_().startswith('<iframe sandbox="allow-scripts"')


@pytest.mark.parametrize("order", ["aamma", "mmaam"])
def test_steps_of_an_agent_and_of_its_mind_may_alternate(order, tmp_path):
    agent = ebnlang.Agent(ebnlang.loads(TEXT), [eat], None)
    with ebnlang.observe(agent, trace=tmp_path / "t"):
        for who in order:
            (agent if who == "a" else agent.mind).step(HUNGRY)
    states = [step.turns[0].states for step in read_trace(tmp_path / "t").steps]
    assert [bool(each["Eat"]) for each in states] == [who == "a" for who in order]


@pytest.mark.parametrize(
    "pixels",
    ["red", np.zeros(4), np.zeros((2, 2, 5)), np.full((2, 2), 1.5), np.full((2, 2), np.nan)],
)
def test_what_is_no_picture_is_refused(pixels, tmp_path):
    observer = ebnlang.observe(ebnlang.Mind(ebnlang.loads(TEXT)), trace=tmp_path / "t.jsonl")
    with observer, pytest.raises(ValueError, match="a picture"):
        observer.picture(pixels)


def test_the_live_page_has_each_step_at_once():
    mind = ebnlang.Mind(ebnlang.loads(TEXT))
    with ebnlang.observe(mind, view=True) as observer:
        mind.step(HUNGRY)
        with pytest.raises(ValueError, match="observer already"):
            ebnlang.observe(mind)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        news = json.load(opener.open(f"{observer.url}news?step=0&drawing=0"))
        assert news["chunks"][0]["outlines"] == [[[0, [0], []]]]
        assert observer.url in observer._repr_html_()


@pytest.mark.parametrize("whose", ["mind", "agent", "agent's mind"])
def test_a_save_reloads_and_a_dropped_input_does_not_stop_the_game(whose, tmp_path, capsys):
    def save(text):
        path.write_text(text)
        os.utime(path, (len(text), len(text)))
        return [tuple(stepper.step(HUNGRY)) for _ in range(3)][-1]

    (path := tmp_path / "a.ebn").write_text(TEXT)
    agent = ebnlang.Agent(ebnlang.load(path), [eat], None)
    stepper = agent.mind if whose == "mind" else agent
    with ebnlang.observe(agent if whose == "agent" else agent.mind, watch=True):
        assert save("Module") == ("Eat",)
        assert "was not reloaded" in capsys.readouterr().err
        assert save(TEXT.replace("Food > 1", "name Dine")) == ("Dine",)
        with pytest.raises(ValueError, match="no input named Fod"):
            stepper.step({"Fod": 1})


def test_an_agent_whose_mind_is_watched_takes_up_a_save_from_before_that(tmp_path):
    (path := tmp_path / "a.ebn").write_text(TEXT)
    agent = ebnlang.Agent(ebnlang.load(path), [eat], None, report=pytest.fail)
    path.write_text(TEXT.replace("Module precondition", "Module name Dine precondition"))
    with ebnlang.observe(agent.mind, watch=True):
        assert agent.step(HUNGRY) == {"Dine": "CHEWING"}


def test_a_network_from_text_has_no_file_to_watch():
    with pytest.raises(ValueError, match="watch=PATH"):
        ebnlang.observe(ebnlang.Mind(ebnlang.loads(TEXT)), watch=True)


def test_a_network_shows_itself_as_its_graph():
    assert ">Eat<" in ebnlang.loads(TEXT)._repr_svg_()


LOG = """{"hungry": true, "Food": 2}

{"Hungry": 1, "Food": null}
{"Hungry": 1, "Food": "Infinity"}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("tail", ["", '{"Hun'])
def test_a_log_of_inputs_is_played(encoding, tail, tmp_path):
    (path := tmp_path / "log.jsonl").write_text(LOG + tail, encoding, newline="\r\n")
    trace = read_input_log(path, ebnlang.loads(TEXT))
    assert [step.turns[0].selected for step in trace.steps] == [("Eat",), (), ("Eat",)]
    assert trace.cut_off == bool(tail)


def test_the_sample_log_opens_whole():
    samples = Path(__file__).parents[1] / "samples"
    trace = read_input_log(samples / "inputs-1.jsonl", ebnlang.load(samples / "network-2.ebn"))
    assert [step.turns[0].inputs for step in trace.steps] == [
        {"Hungry": 1, "Depth": 3},
        {"Hungry": 0.5, "Bait": 1, "Depth": np.inf},
        {},
    ]


@pytest.mark.parametrize("after", ["", "{}\n"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Hungry=1", "not JSON"),
        ("[1, 2]", "one object of inputs"),
        ('{"Hungy": 1}', "did you mean Hungry.*--ignore-unknown"),
        ('{"Hungry": 2}', "from 0 to 1"),
        ('{"Food": "lots"}', "must be a number"),
        ('{"Food": NaN}', "is NaN"),
    ],
)
def test_a_bad_line_is_named(line, words, after, tmp_path):
    (path := tmp_path / "log.jsonl").write_text(f"{LOG}{line}\n{after}")
    with pytest.raises(UserError, match=f"log.jsonl:5: .*{words}"):
        read_input_log(path, ebnlang.loads(TEXT))


def test_one_array_over_many_lines_is_refused_at_its_start(tmp_path):
    (path := tmp_path / "log.jsonl").write_text(json.dumps([HUNGRY], indent=1) + "\n")
    with pytest.raises(UserError, match=r"log.jsonl:1: .*a line is one object"):
        read_input_log(path, ebnlang.loads(TEXT))


def test_the_command_opens_a_log(ebn, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.ebn").write_text(TEXT)
    Path("log.jsonl").write_text(LOG + '{"frame": "x"}\n')
    assert "--network" in ebn("view", "log.jsonl").stderr
    assert ebn("view", "log.jsonl", "--network", "a.ebn", "--ignore-unknown").returncode == 0
    assert '"name":"Eat"' in Path("log.html").read_text()


def test_an_observer_that_is_never_closed_keeps_every_step(tmp_path):
    script = f"""import ebnlang
mind = ebnlang.Mind(ebnlang.loads({TEXT!r}))
observer = ebnlang.observe(mind, trace="t")
for _ in range(25):
    mind.step({{}})
observer.note("the end")"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    steps = read_trace(tmp_path / "t", NotesPart).steps
    assert (len(steps), steps[-1].scene.notes) == (26, ["the end"])
