import gc
import hashlib
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

import ebnlang
from ebnlang.engine import compiled, lowering
from ebnlang.engine.compiled import offer_tables, store_tables
from tests.engine.networks import DEATHMATCH, any_network, chances, random_inputs

FORM = b'{"stands for": "the stored network"}'
NETWORK = ebnlang.load(DEATHMATCH)


@given(chances)
def test_stored_arrays_are_used_in_place_of_lowering(chance):
    network = any_network(chance)
    data, twin = store_tables(network, FORM), replace(network)
    assert offer_tables(twin, FORM, data)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(lowering, "lower")
        loaded, lowered = ebnlang.Mind(twin), ebnlang.Mind(network)
    for _ in range(3):
        inputs = random_inputs(chance, network)
        assert loaded.step(inputs) == lowered.step(inputs)
    assert loaded.snapshot() == lowered.snapshot()
    assert store_tables(replace(network), FORM) == data


def test_stale_or_damaged_arrays_are_ignored(monkeypatch):
    data = store_tables(NETWORK, FORM)
    flipped = data[:200] + bytes([data[200] ^ 1]) + data[201:]
    longer = data[:-32] + b"more"
    for bad in b"", data[:40], flipped, longer + hashlib.sha256(FORM + longer).digest():
        assert not offer_tables(replace(NETWORK), FORM, bad)
    assert not offer_tables(replace(NETWORK), b"an edited network", data)
    assert not offer_tables(replace(NETWORK, modules=NETWORK.modules[1:]), FORM, data)
    monkeypatch.setattr(compiled, "TABLES_VERSION", compiled.TABLES_VERSION + 1)
    assert not offer_tables(replace(NETWORK), FORM, data)


def test_no_index_may_point_outside_its_table():
    network = ebnlang.load(DEATHMATCH.parents[2] / "tests/conformance/sensors-and-moods.ebn")
    spoilt = 0
    for original in (
        NETWORK,
        network,
        ebnlang.load(DEATHMATCH.parents[2] / "tests/samples/network-2.ebn"),
    ):
        for table, array in lowering.lower(original).items():
            for field in (array.dtype.names or [None]) if len(array) else []:
                twin = replace(original)
                arrays = lowering.tables_of(twin)
                column = arrays[table][field] if field else arrays[table]
                if column.dtype != bool:
                    column[-1] = np.nan if column.dtype == float else 1000
                    assert not offer_tables(replace(original), FORM, store_tables(twin, FORM))
                    spoilt += 1
    assert spoilt > 60


def test_a_layout_goes_with_its_network():
    network = replace(NETWORK)
    lowering.tables_of(network)
    key = id(network)
    del network
    gc.collect()
    assert key not in lowering._known


def test_storing_needs_no_numba():
    code = "import sys, ebnlang.engine.compiled; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
