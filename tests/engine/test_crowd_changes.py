"""Agents go in and out of a crowd, which may change its network and its size."""

import copy
import json
import os
import pickle
import threading
from dataclasses import replace
from itertools import compress

import numpy as np
import pytest
from hypothesis import given

import ebnlang
from ebnlang import Crowd, Mind
from ebnlang.engine import crowd_arrays, crowd_threads, machine
from ebnlang.engine.kernels import step_crowd
from ebnlang.engine.kernels.state import STATE
from ebnlang.engine.state_names import PARTS
from tests.engine.networks import DEATHMATCH, any_network, chances, random_table

NETWORK = ebnlang.load(DEATHMATCH)


def committed(chance):
    network = any_network(chance)
    return replace(network, parameters=replace(network.parameters, commitment=0.3, learning=0.4))


def inputs(network, row):
    return dict(zip(network.inputs, row, strict=True))


def names(network, row):
    return tuple(module.name for module in compress(network.modules, row))


def play(chance, crowd, minds=None, cycles=4):
    """Each of `minds`, by agent, must select as that agent does."""
    network = crowd.network
    for _ in range(cycles):
        table = random_table(chance, network, len(crowd))
        selected = crowd.step(table)
        module, worked = chance.choice(network.modules).name, chance.random() < 0.4
        crowd.report(range(len(crowd)), module, worked)
        for agent, mind in (minds or {}).items():
            assert mind.step(inputs(network, table[agent])) == names(network, selected[agent])
            mind.report(module, worked)
    return crowd


def snapshots(crowd):
    return [crowd.snapshot(agent) for agent in range(len(crowd))]


def stepped(size=11):
    crowd = Crowd(NETWORK, size)
    crowd.step(np.random.default_rng(0).random((size, len(NETWORK.inputs))))
    return crowd


def goes_on_alike(crowd, twin):
    table = np.random.default_rng(1).random((len(twin), len(twin.network.inputs)))
    return np.array_equal(crowd.step(table), twin.step(table)) and (
        snapshots(crowd) == snapshots(twin)
    )


def test_every_array_of_the_state_has_names():
    assert {part.array for part in PARTS.values()} == set(STATE)


@given(chances)
def test_a_mind_taken_before_a_step_explains_it(chance):
    network, agent = committed(chance), chance.randrange(11)
    crowd, lifelong = Crowd(network, 11), Mind(network)
    for _ in range(4):
        play(chance, crowd, {agent: lifelong}, cycles=1)
        mind = crowd.mind(agent)
        assert mind.activation == pytest.approx(lifelong.activation, abs=1e-12)
        assert {each.verdict for each in mind.explain().modules} == {"no cycle yet"}
        table = random_table(chance, network, 11)
        selected, given = names(network, crowd.step(table)[agent]), inputs(network, table[agent])
        assert mind.step(given) == lifelong.step(given) == selected
        assert tuple(each.module for each in mind.explain().modules if each.selected) == selected
        assert json.dumps(crowd.snapshot(agent)) == json.dumps(lifelong.snapshot())


@given(chances)
def test_a_snapshot_goes_either_way_and_touches_one_agent(chance):
    crowd = play(chance, Crowd(committed(chance), 11))
    mind, before = Mind(crowd.network), snapshots(crowd)
    mind.restore(json.loads(json.dumps(crowd.snapshot(2), allow_nan=False)))
    crowd.restore(np.int64(9), mind.snapshot())
    assert snapshots(crowd) == [*before[:9], before[2], before[10]]
    play(chance, crowd, {9: mind})


def test_a_mind_is_a_copy():
    crowd = stepped()
    before = snapshots(crowd)
    crowd.mind(3).reset()
    assert snapshots(crowd) == before


@pytest.mark.parametrize("agent", [11, -1, 10**30, 1.0, "1", None, True, [1], np.arange(2)])
def test_a_bad_index_is_refused(agent):
    crowd, fresh = stepped(), Mind(NETWORK).snapshot()
    for call in crowd.mind, crowd.snapshot, lambda agent: crowd.restore(agent, fresh):
        with pytest.raises(ValueError, match="agent"):
            call(agent)
    assert goes_on_alike(crowd, stepped())


@pytest.mark.parametrize("change", [{"format": 1}, {"selected": ["Fly"]}, {"peak": {"Fly": 0}}])
def test_a_bad_snapshot_changes_nothing(change):
    crowd = stepped()
    with pytest.raises(ValueError, match="snapshot"):
        crowd.restore(3, Mind(NETWORK).snapshot() | change)
    assert goes_on_alike(crowd, stepped())


def reordered(chance, network):
    modules, goals = (chance.sample(each, len(each)) for each in (network.modules, network.goals))
    return replace(network, modules=tuple(modules), goals=tuple(goals))


@given(chances)
def test_a_crowd_adopts_as_its_minds_would(chance):
    crowd = play(chance, Crowd(committed(chance), 11))
    minds = {agent: crowd.mind(agent) for agent in range(11)}
    network = reordered(chance, any_network(chance))
    for each in crowd, *minds.values():
        each.adopt(network)
    assert crowd.network is network
    assert snapshots(crowd) == [mind.snapshot() for mind in minds.values()]
    play(chance, crowd, minds)


@given(chances)
def test_state_follows_names_and_not_places(chance):
    crowd = play(chance, Crowd(committed(chance), 19))
    before = snapshots(crowd)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(crowd_arrays, "BYTES_MOVED_AT_ONCE", 1)
        crowd.adopt(reordered(chance, crowd.network))
    for old, new in zip(before, snapshots(crowd), strict=True):
        assert set(old.pop("selected")) == set(new.pop("selected"))
        assert old == new


def test_a_late_thread_leaves_no_old_scratch_space_to_a_new_network(monkeypatch):
    step, has_started, may_end, used = step_crowd.step, threading.Event(), threading.Event(), []

    def step_late(*arguments):
        used.append(arguments[2])
        if threading.current_thread() is threading.main_thread():
            has_started.wait(60)
        else:
            has_started.set()
            may_end.wait(60)
        return step(*arguments)

    monkeypatch.setattr(step_crowd, "step", step_late)
    crowd, table = Crowd(NETWORK, 9000, threads=2), np.zeros((9000, len(NETWORK.inputs)))
    crowd.step(table)
    old = crowd._stepper  # kept alive, so that no address is used again
    crowd.adopt(replace(NETWORK))
    may_end.set()
    crowd_threads._pool(os.getpid(), 1).submit(int).result()
    crowd.step(table[:1], agents=[0])
    assert len(old._free_scratch) == 2
    assert len(set(used)) == 3


@given(chances)
def test_resizing_keeps_the_first_agents_and_adds_fresh_ones(chance):
    crowd = Crowd(committed(chance), chance.randrange(20))
    fresh = Mind(crowd.network).snapshot()
    for _ in range(3):
        expected = snapshots(play(chance, crowd, cycles=2))
        for size in chance.randrange(20), chance.randrange(20):
            crowd.resize(size)
            expected = (expected + [fresh] * size)[:size]
        assert snapshots(crowd) == expected
    play(chance, crowd, {agent: crowd.mind(agent) for agent in range(len(crowd))}, cycles=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda crowd: crowd.resize(-1), "whole number"),
        (lambda crowd: crowd.resize(2.5), "whole number"),
        (lambda crowd: crowd.resize(10**13), "GB of memory"),
        (lambda crowd: crowd.resize(10**400), "GB of memory"),
        (lambda crowd: crowd.adopt(replace(NETWORK, goals=())), "has no goals"),
        (lambda crowd: crowd.adopt("veteran"), "expected a Network"),
    ],
)
def test_a_refused_change_leaves_the_crowd_working(call, words):
    crowd = stepped()
    with pytest.raises((ValueError, TypeError), match=words):
        call(crowd)
    assert goes_on_alike(crowd, stepped())


def test_with_no_room_for_a_copy_a_crowd_can_only_shrink(monkeypatch):
    crowd, twin = stepped(30), stepped(30)
    twin.resize(11)
    monkeypatch.setattr(machine, "memory", lambda: 100)
    for change in lambda: crowd.adopt(NETWORK), lambda: crowd.resize(40):
        with pytest.raises(ValueError, match="with the old one beside it"):
            change()
    crowd.resize(11)
    assert goes_on_alike(crowd, twin)


class Herd(Crowd):
    pass


@pytest.mark.parametrize("size", [0, 20])
def test_a_changed_crowd_keeps_its_subclass_and_pickles(size):
    herd = Herd(NETWORK, 3)
    herd.label = "sheep"
    herd.resize(size)
    herd.adopt(ebnlang.load("veteran"))
    for duplicate in copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)):
        twin = duplicate(herd)
        assert (type(twin), vars(twin), len(twin)) == (Herd, {"label": "sheep"}, size)
        assert goes_on_alike(herd, twin)
