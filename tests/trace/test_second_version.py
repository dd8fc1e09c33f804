"""The sample of version 2, which has every key that version added, opens whole."""

import io
from math import inf
from pathlib import Path

from PIL import Image

import ebnlang
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace

SAMPLE = Path(__file__).parents[1] / "samples" / "trace-2.jsonl"


def test_its_notes_and_pictures():
    scenes = [step.scene for step in read_trace(SAMPLE, NotesPart).steps]
    assert [list(each.notes) for each in scenes] == [[], [], ["Zoë spills it"], [], [], ["the end"]]
    pictures = [Image.open(io.BytesIO(each.picture)) for each in scenes]
    assert [each.size for each in pictures] == [(2, 1)] * 4 + [(1, 1)] * 2
    assert pictures[3].getpixel((1, 0)) == (0, 0, 255)


def test_its_mind_joins_in_mid_game_and_hears_of_outcomes():
    trace = read_trace(SAMPLE, NotesPart)
    mind, trust = ebnlang.Mind(trace.header.networks[0]), []
    for [turn] in (step.turns for step in trace.steps):
        assert turn.rerun(mind) == turn.selected
        trust.append([mind.explain(name).trust for name in ("Draw", "Drink")])
    assert trust[0][0] < trust[0][1] == 1  # from the snapshot
    assert trust[2][1] < 1  # from the outcome
    assert trust[3] == [1, 1]  # after the reset
    assert trace.steps[1].turns[0].inputs == {"Water": 1, "Thirst": inf}
    assert mind.network.name == "greedy"
