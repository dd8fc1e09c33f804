"""The Crafter example: its files are in order, its inputs honest and its episodes repeatable."""

import importlib
import math
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import ebnlang

pytest.importorskip("crafter")

FOLDER = Path(__file__).parents[2] / "examples" / "crafter"
NETWORKS = sorted(FOLDER.glob("*.ebn"))


@pytest.fixture(scope="module")
def example():
    """Its modules have plain names, so they are taken out again for the other tests' sake."""
    names = [path.stem for path in FOLDER.glob("*.py")]
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        for name in names:
            patch.delitem(sys.modules, name, raising=False)
        yield SimpleNamespace(**{name: importlib.import_module(name) for name in names})
        for name in names:
            del sys.modules[name]


def sights(example, seed, steps, watched=False):
    """What a player who stands still sees. It is kept alive, so that whole nights pass."""
    world, seen = example.world.World(seed), []
    for step in range(steps):
        world._player.health = 9
        world.act("noop")
        if watched and step % 20 == 0:
            assert world.picture().shape == (144, 144, 3)
        seen.append(world.sight.view.tobytes())
    return seen


def test_the_networks_are_in_order(ebn):
    for command in (["lint", "--strict", "--with", FOLDER / "game.py"], ["fmt", "--check"]):
        done = ebn(*command, *NETWORKS)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", ["network", "rules"])
def test_scenarios_pass(ebn, name):
    done = ebn("test", FOLDER / f"{name}.ebn")
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_knows_only_what_it_has_seen(example):
    body, tile = example.body.Body(example.world.World(0).sight), example.memory.Tile
    assert (~body.where(tile.Unseen, tile.Edge)).sum() == 9 * 7
    assert body.sight.view[4, 3] == tile.Player


def test_tiles_are_numbered_as_in_the_semantic_map(example):
    view = example.world.World(0)._sem_view
    numbers = view._mat_ids | {kind.__name__.lower(): n for kind, n in view._obj_ids.items()}
    numbers |= {"edge": numbers.pop(None), "wood": numbers.pop("tree")}
    numbers["unseen"] = len(numbers)
    assert {tile.name.lower(): tile.value for tile in example.memory.Tile} == numbers


def test_an_episode_repeats_from_its_seed_whether_or_not_it_is_watched(example):
    assert sights(example, 1, 400) == sights(example, 1, 400, watched=True)
    assert sights(example, 1, 5) != sights(example, 2, 5)


@pytest.mark.parametrize("name", ["network", "rules"])
def test_it_gets_as_far_as_iron_tools(example, name, capsys):
    make_agent = partial(ebnlang.Agent, ebnlang.load(FOLDER / f"{name}.ebn"), example.game)
    assert "make_iron_pickaxe" in example.game.unlock(make_agent, 3)
    assert capsys.readouterr().err == ""  # where a behaviour's fault would show


def test_the_score_is_a_geometric_mean_of_success_rates(example):
    everything = example.world.ACHIEVEMENTS
    rates = example.score.success_rates([everything, everything[:11]])
    assert rates == [100] * 11 + [50] * 11
    assert example.score.crafter_score(rates) == pytest.approx(math.sqrt(101 * 51) - 1)
