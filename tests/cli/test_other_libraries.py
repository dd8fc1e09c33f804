"""The examples that play environments of Gymnasium and PettingZoo."""

import json
from pathlib import Path
from statistics import mean

import pytest

import ebnlang
from ebnlang.agent.episodes import GameFile
from ebnlang.agent.user_files import run_files
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

EXAMPLES = Path(__file__).parents[2] / "examples"
NEVER_CHOOSES = """Goal condition Won endGoal
Module precondition Threats(0) > 9 action Mark(0) effects Won endModule"""


def scores(name, seeds, network=None):
    path = str(EXAMPLES / f"{name}.py")
    game, network = GameFile(run_files([path]), path), network or ebnlang.load(path[:-2] + "ebn")
    return [game.play(network, seed, pytest.fail) for seed in range(seeds)]


def taxi_at_random(seed):
    with gymnasium.make("Taxi-v4") as env:
        env.reset(seed=seed)
        env.action_space.seed(seed)
        score, is_over = 0, False
        while not is_over:
            _, reward, *ends, _ = env.step(env.action_space.sample())
            score, is_over = score + reward, any(ends)
    return score


def test_the_taxi_always_delivers_and_a_random_one_does_far_worse():
    assert min(scores("taxi", 10)) >= 3  # 20 for the delivery, less the longest way
    assert max(map(taxi_at_random, range(10))) < -100


def test_noughts_beats_a_random_player_as_another_random_player_does_not():
    ours, idle = scores("noughts", 40), ebnlang.loads(NEVER_CHOOSES)
    assert min(ours) == 0
    assert mean(ours) > 0.7
    assert abs(mean(scores("noughts", 40, idle))) < 0.3


@pytest.mark.parametrize("name", ["shepherd", "taxi", "noughts"])
def test_an_example_is_clean_and_plays_the_same_when_recorded(call, name, tmp_path):
    def ebn(*words):
        done = call(*words)
        assert done.exit_code == 0, done.output
        return done.stdout

    net, game = EXAMPLES / f"{name}.ebn", EXAMPLES / f"{name}.py"
    ebn("lint", net, "--strict", "--with", game)
    ebn("fmt", "--check", net)
    played = ebn("run", net, "--game", game, "--json", "--trace", tmp_path / "t")
    assert [json.loads(played)["score"]] == scores(name, 1)
    assert bool(read_trace(tmp_path / "t", NotesPart).steps[0].scene.picture) == (name == "noughts")
