"""The field `cost` and the parameters of planned spreading, from text to their stored form."""

import pytest

from ebnlang import load, loads
from ebnlang.link.json_form import from_json, to_json
from ebnlang.source.diagnostic import CompileError
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import format_source

GOAL = "Goal condition Hut endGoal\n"
BUILD = "Module action Build cost 5 effects Hut endModule\n"
PLANNED = "Parameters name Spreading value planned endParameters\n"
COSTS = {
    "Module action Build effects Hut endModule": 1,
    "Module action Build cost 0 effects Hut endModule": 0,
    "Module COST 2,5 action Build endModule": 2.5,
    "Module action Build effects Hut cost: Price endModule": "Price",
    "Module action Build priority 1 cost: 5 endModule": 5,
    "Module action cost cost cost endModule": "cost",
    'Module action Build cost "Value" endModule': "Value",
    "Module action Build effects Hut cost 0.5 endModule": 1,
    "Module action Build precondition Ready cost Price endModule": 1,
    BUILD + "Override Module name Build cost Price endModule": "Price",
    BUILD + "Override Module name Build cost endModule": 1,
    BUILD + "Override Module name Build effects Hut 0.5 endModule": 5,
    BUILD + "Extend Module name Build effects cost 0.5 endModule": 5,
}


def formatted(text):
    return format_source(Source("a.ebn", text))


@pytest.mark.parametrize(("text", "cost"), COSTS.items())
def test_a_cost_is_read_and_survives_formatting_and_storing(text, cost):
    network = loads(GOAL + text)
    assert network.modules[0].cost == cost
    assert loads(tidy := formatted(GOAL + text)) == network
    assert formatted(tidy) == tidy
    form = to_json(network)
    assert (from_json(form), form["version"]) == (network, 1 if cost == 1 else 2)


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        ("action Build\nCost: 5 effects Hut", ["action Build cost 5", "effects Hut"]),
        ("action Build effects Hut cost:5", ["action Build", "effects Hut cost: 5"]),
        ("cost Price action Build", ["cost Price", "action Build"]),
    ],
)
def test_a_cost_shares_the_line_of_the_field_before_it(fields, lines):
    tidy = formatted(f"Module {fields} endModule").splitlines()
    assert tidy == ["Module", *(f"  {line}" for line in lines), "endModule"]


def test_the_measure_of_a_cost_is_an_input_until_an_edit_replaces_it():
    text = GOAL + "Module action Build cost Price effects Hut endModule "
    assert loads(text).measures == ("Price",)
    assert loads(text + "Override Module name Build cost 2 endModule").inputs == ("Hut",)


def test_two_files_that_disagree_on_a_cost_need_a_third_to_settle_it(tmp_path):
    override = "Override Module name Build cost {} endModule".format
    (tmp_path / "base.ebn").write_text(GOAL + BUILD)
    (tmp_path / "a.ebn").write_text('Import "base.ebn" ' + override(2))
    (tmp_path / "b.ebn").write_text('Import "base.ebn" ' + override("Price"))
    (both := tmp_path / "both.ebn").write_text('Import "a.ebn" Import "b.ebn" ')
    with pytest.raises(CompileError, match="cost"):
        load(both)
    both.write_text(both.read_text() + override(3))
    assert load(both).modules[0].cost == 3


def test_planned_changes_only_the_defaults_of_what_no_file_sets():
    def chosen(text):
        given = loads(text).parameters
        return given.global_threshold, given.commitment, given.learning

    assert chosen(GOAL + BUILD) == (0.6, 0, 0)
    assert chosen(GOAL + BUILD + PLANNED) == (0, 0.01, 0.3)
    assert chosen("Import veteran " + PLANNED) == (0, 0.1, 0.3)


@pytest.mark.parametrize(
    ("settings", "version"),
    [
        ("name Spreading value local name Learning value 0", 1),
        ("name Learning value 0.3", 2),
        ("name Spreading value planned", 2),
        ("name Spreading value planned name Learning value 0", 2),
    ],
)
def test_only_a_later_parameter_that_is_in_use_needs_a_later_form(settings, version):
    network = loads(f"{GOAL} Module action Build endModule Parameters {settings} endParameters")
    form = to_json(network)
    assert (from_json(form), form["version"]) == (network, version)
