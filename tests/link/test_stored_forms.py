import io
import json
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from ebnlang import Mind, load, loads
from ebnlang.engine import lowering
from ebnlang.engine.compiled import write_compiled
from ebnlang.link import ebnc
from ebnlang.link.ebnc import unpack
from ebnlang.link.json_form import VERSION, from_json, to_json
from ebnlang.lint.linter import check
from ebnlang.loading import read_network
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.errors import UserError
from tests.link.texts import EVERYTHING

TESTS = Path(__file__).parent.parent
NETWORK = loads(EVERYTHING)
INPUTS = {"Food": 0, "Awake": 1, "FreeHobs": 1}


@pytest.fixture
def compiled(tmp_path):
    write_compiled(NETWORK, tmp_path / "cook.ebnc")
    return tmp_path / "cook.ebnc"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = change({name: archive.read(name) for name in archive.namelist()})
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def activation(network):
    mind = Mind(network)
    mind.step(INPUTS)
    return mind.activation


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def test_the_json_form_gives_the_network_back():
    for network in [NETWORK, *map(load, sorted((TESTS / "conformance").glob("*.ebn")))]:
        again = from_json(json.loads(json.dumps(to_json(network), sort_keys=True)))
        assert (again, again.name) == (network, network.name)


def test_the_samples_of_version_1_still_open():
    assert from_json(json.loads((TESTS / "samples" / "network-1.json").read_bytes())) == NETWORK
    network = load(TESTS / "samples" / "network-1.ebnc")
    assert (network, activation(network)) == (NETWORK, activation(NETWORK))


def test_the_sample_with_an_allowed_warning_still_lints_clean():
    report = check(read_network(TESTS / "samples" / "allowed-1.ebnc"), STANDARD)
    assert (report.diagnostics, report.unreachable_goals) == ((), ("Rich",))


def test_any_wrong_value_is_refused_or_leaves_a_network_that_runs():
    data, refused = to_json(NETWORK), 0
    for holder, key in list(places(data)):
        kept = holder[key]
        for wrong in None, True, -1, 7, 10**400, float("nan"), "", "Food", "Other", [], [[]], {}:
            holder[key] = wrong
            try:
                network = from_json(data)
            except UserError:
                refused += 1
            else:
                if network.goals and network.modules:
                    Mind(network).step({})
        holder[key] = kept
    assert refused > 1000


def test_a_newer_version_is_refused_by_name(compiled):
    newer = json.dumps(to_json(NETWORK) | {"version": VERSION + 1})
    rewrite(compiled, lambda members: members | {"network.json": newer})
    with pytest.raises(UserError, match=rf"cook\.ebnc.*version {VERSION + 1}.*upgrade"):
        load(compiled)


def test_a_compiled_network_runs_on_its_stored_arrays(compiled, monkeypatch):
    expected = activation(NETWORK)
    monkeypatch.delattr(lowering, "lower")
    assert activation(load(compiled)) == expected


@pytest.mark.parametrize("arrays", [{}, {"arrays.bin": b"from another release"}])
def test_the_arrays_are_only_a_cache(compiled, arrays):
    rewrite(compiled, lambda members: {"network.json": members["network.json"]} | arrays)
    assert activation(load(compiled)) == activation(NETWORK)


def test_the_json_form_wins_over_the_arrays(compiled):
    weaker = replace(NETWORK, moods=())
    rewrite(compiled, lambda members: members | {"network.json": json.dumps(to_json(weaker))})
    assert activation(load(compiled)) == activation(weaker) != activation(NETWORK)


def test_compiling_twice_gives_the_same_bytes(compiled, tmp_path):
    write_compiled(load(compiled), tmp_path / "again.ebnc")
    assert (tmp_path / "again.ebnc").read_bytes() == compiled.read_bytes()


def test_damage_anywhere_is_one_line_or_harmless(compiled):
    whole = compiled.read_bytes()
    cut = [whole[:size] for size in range(0, len(whole), 50)]
    flipped = [whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :] for at in range(len(whole))]
    for data in [*cut, *flipped, EVERYTHING.encode()]:
        try:
            assert unpack(data, "cook.ebnc").network == NETWORK
        except UserError as error:
            assert str(error).startswith("cannot read cook.ebnc: ")
            assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"notes.txt": b""}, "not an .ebnc"),
        ({"network.json": b'{"x":' + b"[" * 100_000}, "damaged"),
        ({"network.json": b" " * 200_001}, "past the limit"),
        ({"network.json": b"[]"}, "not a network"),
        ({"network.json": b'{"format": "ebnlang-network", "version": "1"}'}, "damaged"),
    ],
    ids=["another zip", "nested", "huge", "a list", "version"],
)
def test_a_strange_zip_is_refused(members, cause, monkeypatch):
    monkeypatch.setattr(ebnc, "COMPILED_BYTES", ebnc.COMPILED_BYTES._replace(most=200_000))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    with pytest.raises(UserError, match=cause):
        unpack(packed.getvalue(), "strange.ebnc")


@pytest.mark.parametrize(
    ("key", "item", "count", "cause"),
    [
        ("inputs", "[]", 3_500_000, "3,500,000 strings, lists and objects"),
        ("inputs", "[]", 3_000_000, "Expected `str`"),
        ("inputs", "1e1", 3_000_000, "Expected `str`"),
        ("inputs", '"a"', 500_000, "more inputs than"),
        ("goals", json.dumps(to_json(NETWORK)["goals"][0]), 257, "256 goals"),
        ("modules", json.dumps(to_json(NETWORK)["modules"][0]), 20_001, "20,000 modules"),
    ],
    ids=["past the limit", "lists", "numbers", "inputs", "goals", "modules"],
)
def test_a_flood_is_refused_before_it_takes_memory(compiled, key, item, count, cause):
    form = json.dumps(to_json(NETWORK) | {key: "@"}).replace('"@"', f"[{','.join([item] * count)}]")
    rewrite(compiled, lambda _: {"network.json": form})
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=cause):
            load(compiled)
        # Reading sets 64 MiB aside for a moment. As Python's objects, the floods take more.
        assert tracemalloc.get_traced_memory()[1] < 80 * 2**20
    finally:
        tracemalloc.stop()


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(ebnc, "COMPILED_VALUES", ebnc.COMPILED_VALUES._replace(most=50))
    with pytest.raises(UserError, match="past the limit of 50"):
        write_compiled(NETWORK, tmp_path / "large.ebnc")


@pytest.mark.parametrize(("name", "read"), [("caf\udce9", "caf\ufffd"), ("\U0001f4a1", "💡")])
def test_a_network_named_for_any_file_is_read_back(tmp_path, name, read):
    write_compiled(replace(NETWORK, name=name), tmp_path / "odd.ebnc")
    assert load(tmp_path / "odd.ebnc").name == read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_json_form_may_be_saved_by_an_editor(compiled, encoding):
    rewrite(compiled, lambda _: {"network.json": json.dumps(to_json(NETWORK)).encode(encoding)})
    assert load(compiled) == NETWORK
