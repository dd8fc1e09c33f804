import copy
import math
import pickle
import threading
import tracemalloc

import numpy as np
import pytest

import ebnlang
from ebnlang import Crowd
from ebnlang.engine import machine
from ebnlang.engine.kernels import step_crowd
from tests.engine.networks import DEATHMATCH

NETWORK = ebnlang.load(DEATHMATCH)
INPUTS, MODULES = len(NETWORK.inputs), len(NETWORK.modules)


def values(rows, seed=0):
    return np.random.default_rng(seed).random((rows, INPUTS))


def history(crowd):
    """Depends on all that a crowd remembers."""
    return np.array([crowd.step(values(len(crowd), seed)) for seed in range(4)])


def test_any_number_of_threads_gives_the_same():
    size = 9001
    some = np.random.default_rng(1).permutation(size)[:7001]
    results = []
    for threads in 1, 2, 5:
        crowd = Crowd(NETWORK, size, threads=threads)
        results.append([*history(crowd), crowd.step(values(7001), some), *history(crowd)])
    assert results[0][-1].any()
    for other in results[1:]:
        assert all(map(np.array_equal, results[0], other))


def test_a_large_crowd_is_stepped_on_several_threads(monkeypatch):
    step, all_here = step_crowd.step, threading.Barrier(3, timeout=60)

    def step_together(*arguments):
        all_here.wait()
        return step(*arguments)

    monkeypatch.setattr(step_crowd, "step", step_together)
    together = Crowd(NETWORK, 9000, threads=3).step(values(9000))
    monkeypatch.undo()
    assert (together == Crowd(NETWORK, 9000, threads=1).step(values(9000))).all()


def test_a_subset_leaves_the_others_alone():
    crowd = Crowd(NETWORK, 20)
    history(crowd)
    untouched, chosen = copy.deepcopy(crowd), np.arange(20) % 3 == 0
    crowd.step(values(7), agents=chosen)
    crowd.reset(agents=np.flatnonzero(chosen))
    after = history(crowd)
    assert (after[:, ~chosen] == history(untouched)[:, ~chosen]).all()
    assert (after[:, chosen] == history(Crowd(NETWORK, 20))[:, chosen]).all()
    crowd.reset()
    assert (history(crowd) == history(Crowd(NETWORK, 20))).all()


def test_arrays_of_any_kind_go_in_and_out():
    table = values(10).round()
    expected = Crowd(NETWORK, 10).step(table)
    for given in table.tolist(), table > 0, table.astype("f4"), table.astype(">f8", order="F"):
        assert (Crowd(NETWORK, 10).step(given) == expected).all()
    for out in np.ones((10, MODULES), bool), np.ones((10, 2 * MODULES), bool)[:, ::2]:
        assert Crowd(NETWORK, 10).step(table, out=out) is out
        assert (out == expected).all()
    assert table.flags.writeable


def test_each_result_is_a_new_array():
    crowd = Crowd(NETWORK, 3)
    assert not np.shares_memory(crowd.step(values(3)), crowd.step(values(3)))


def test_no_agents_or_the_smallest_network():
    assert Crowd(NETWORK, 0).step(values(0)).shape == (0, MODULES)
    assert Crowd(NETWORK, 5).step(values(0), agents=[]).shape == (0, MODULES)
    network = ebnlang.loads("Goal condition G endGoal Module action A effects G endModule")
    table = np.zeros((2, len(network.inputs)))
    assert Crowd(network, 2).step(table).tolist() == [[True], [True]]


def spoilt(rows, row, value):
    table = values(rows)
    table[row, 2] = value
    return table


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((spoilt(99, 98, math.nan),), f"agent 98: {NETWORK.inputs[2]} is NaN"),
        ((spoilt(99, 40, 1.01),), f"agent 40: {NETWORK.inputs[2]} is 1.01"),
        ((spoilt(2, 1, -1), [5, 70]), "agent 70: "),
        ((values(98),), "must have the shape"),
        ((values(99).ravel(),), "must have the shape"),
        ((values(99).astype(str),), "must be numbers"),
        ((values(2), [4, 4]), "agent 4 is listed twice"),
        ((values(1), [99]), "no agent 99 in a crowd of 99"),
        ((values(1), [-1]), "no agent -1"),
        ((values(1), [0.5]), "must be a list of indices"),
        ((values(99), None, np.zeros((99, MODULES))), "out must be an array of booleans"),
        ((values(99), None, np.broadcast_to(False, (99, MODULES))), "out is read-only"),
    ],
)
def test_a_bad_argument_changes_nothing(arguments, words):
    crowd = Crowd(NETWORK, 99)
    history(crowd)
    twin = pickle.loads(pickle.dumps(crowd))
    with pytest.raises(ValueError, match=words):
        crowd.step(*arguments)
    assert (history(crowd) == history(twin)).all()


@pytest.mark.parametrize("size", [-1, 2.5, "3", 10**13, 10**400])
def test_a_size_that_cannot_be_is_refused(size):
    with pytest.raises(ValueError, match=r"whole number|GB of memory"):
        Crowd(NETWORK, size)


def test_a_containers_limit_counts(tmp_path, monkeypatch):
    (tmp_path / "limit").write_text("100000000\n")
    monkeypatch.setattr(machine, "_CONTAINER_LIMITS", [tmp_path / "limit", tmp_path / "absent"])
    with pytest.raises(ValueError, match=r"needs 1 GB of memory, and there is 0\.1 GB"):
        Crowd(NETWORK, 1_000_000)


def test_an_agent_keeps_little_more_than_its_activations():
    size, table = 20_000, values(20_000)
    Crowd(NETWORK, 1).step(values(1))
    tracemalloc.start()
    try:
        crowd = Crowd(NETWORK, size)
        crowd.step(table)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 8 <= kept / (size * MODULES * len(NETWORK.goals)) <= 12
