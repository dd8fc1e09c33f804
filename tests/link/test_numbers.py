"""Comparisons, changes and curves: their links, their edits and their stored form."""

import pickle

import pytest

from ebnlang import loads
from ebnlang.link.graph import links_of
from ebnlang.link.json_form import from_json, to_json
from ebnlang.source.errors import UserError
from tests.link.texts import NUMBERS

READERS = """
Goal condition Won endGoal
Sensor name Rich input Gold trueAt 10 falseAt 2 endSensor
Sensor name Poor input Gold trueAt 0 falseAt 4 endSensor
Module precondition Gold >= 5 Gold > 5 Gold < 3 Rich Poor Wood > 1 action Read endModule
"""


@pytest.mark.parametrize(
    ("written", "following"),
    [
        ("Gold += 1", "Gold >= 5, Gold > 5, Not Gold < 3, Rich, Not Poor"),
        ("Gold -= 1", "Not Gold >= 5, Not Gold > 5, Gold < 3, Not Rich, Poor"),
        ("Gold += -1 Rich", "Rich, Not Gold >= 5, Not Gold > 5, Gold < 3, Poor"),
        ("Gold += 0", ""),
        ("Gold >= 5", "Gold >= 5, Not Gold < 3, Not Poor"),
        ("Not Gold > 2", "Not Gold > 2, Not Gold >= 5, Not Gold > 5, Gold < 3, Not Rich"),
    ],
)
def test_the_effects_that_follow(written, following):
    network = loads(f"{READERS} Module action Do effects {written} endModule")
    assert ", ".join(map(str, links_of(network).effects(network.modules[1]))) == following


def test_a_comparison_is_no_input_and_its_default_makes_it_false():
    needs = "A < 3 B >= -1 C > 0 D < 1 D >= 1"
    network = loads(f"Goal condition E >= 0 endGoal Module precondition {needs} action X endModule")
    assert dict(zip(network.inputs, network.defaults, strict=True)) == pytest.approx(
        {"E": 0, "A": 3, "B": -1, "C": 0, "D": 0}
    )
    assert [
        name
        for name, each in network.comparisons.items()
        if each.holds(network.defaults[network.inputs.index(each.measure)])
    ] == ["D < 1"]


@pytest.mark.parametrize(
    ("edit", "before", "after"),
    [
        ("Extend Module name Drink effects Water -= 2 endModule", "+= 1 0.9", "-= 2"),
        ("Extend Module name Drink effects Health > 9 endModule", "Health >= 100", "Health > 9"),
        ("Extend Module name Drink effects Health < 9 endModule", ">= 100", ">= 100 Health < 9"),
        (
            "Extend Module name Drink effects Not Health > 200 endModule",
            ">= 100",
            ">= 100 Not Health > 200",
        ),
        ("Override Module name Drink cooldown endModule", " cooldown 3", ""),
        ("Override Sensor name Thirsty latch 0 endSensor", " latch", ""),
        ("Override Sensor name Hurt through latch endSensor", "through 25 0.9 50 0.2", "latch"),
        ("Extend Sensor name Hurt through 9 1 50 0 endSensor", "25 0.9 50 0.2", "9 1 25 0.9 50 0"),
        (
            "Override Goal condition Stock(coal)>=4.0 strength Caution endGoal",
            "0.5 endG",
            "Caution endG",
        ),
    ],
)
def test_an_edit_gives_what_writing_it_so_would(edit, before, after):
    assert NUMBERS.count(before) == 1
    assert loads(NUMBERS + edit) == loads(NUMBERS.replace(before, after))


def test_the_stored_form_holds_them_all():
    network = loads(NUMBERS)
    assert from_json(to_json(network)) == network == pickle.loads(pickle.dumps(network))


@pytest.mark.parametrize(
    "text",
    [
        "A >= 1 endGoal",
        "A strength M endGoal",
        "A endGoal Module action Y effects M += 1 endModule",
    ],
)
def test_each_needs_the_second_version(text):
    assert to_json(loads(f"Module action X endModule Goal condition {text}"))["version"] == 2


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("sensors", "through", [[50, 0.2], [25, 0.9]]),
        ("sensors", "through", [[150, 0.2]]),
        ("modules", "precondition", ["Wood == 1"]),
        ("modules", "precondition", ["Wood >= nan"]),
        ("modules", "precondition", ["Thirsty >= 1"]),
        ("modules", "changes", [["Nothing", 1, 1]]),
        ("modules", "cooldown", 2**31),
        ("modules", "family", "\x1b[2J"),
    ],
)
def test_a_damaged_form_is_refused(part, key, value):
    form = to_json(loads(NUMBERS))
    form[part][-1][key] = value
    with pytest.raises(UserError, match="damaged"):
        from_json(form)
