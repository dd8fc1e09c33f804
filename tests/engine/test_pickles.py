"""A pickle holds versioned forms, and names nothing private."""

import copy
import io
import pickle

import numpy as np
import pytest

from ebnlang import Crowd, Mind, load
from ebnlang.source.errors import UserError

NETWORK = load("veteran")


class Herd(Crowd):
    def __init__(self, size):
        self.label = "sheep"
        super().__init__(NETWORK, size)


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert module == "ebnlang" or not module.startswith("ebnlang"), f"{module}.{name}"
        return super().find_class(module, name)


@pytest.mark.parametrize("make", [lambda network: network, Mind, lambda n: Crowd(n, 3)])
def test_a_pickle_names_only_public_classes(make):
    made = make(NETWORK)
    again = PublicOnly(io.BytesIO(pickle.dumps(made))).load()
    assert (type(again), getattr(again, "network", again)) == (type(made), NETWORK)


@pytest.mark.parametrize("size", [0, 1, 8, 21])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_crowd_of_any_size_goes_on_alike_and_keeps_a_subclass_whole(size, duplicate):
    herd, rows = Herd(size), np.random.default_rng(0).random((12, size, len(NETWORK.inputs)))
    for values in rows[:8]:
        herd.step(values)
    twin = duplicate(herd)
    assert (type(twin), twin.label, len(twin)) == (Herd, "sheep", size)
    assert all(np.array_equal(twin.step(values), herd.step(values)) for values in rows[8:])


@pytest.mark.parametrize("made", [NETWORK, Crowd(NETWORK, 1)], ids=["network", "crowd"])
def test_a_pickle_from_a_later_release_is_refused(made):
    with pytest.raises(UserError, match=r"version 99.*upgrade"):
        object.__new__(type(made)).__setstate__(made.__getstate__() | {"version": 99})


def test_a_module_can_be_pickled_alone():
    assert pickle.loads(pickle.dumps(NETWORK.modules)) == NETWORK.modules
