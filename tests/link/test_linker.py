from pathlib import Path

import pytest

from ebnlang import CompileError, load, loads
from ebnlang.link.network import After, Effect, Expect, Given, Literal, Use
from ebnlang.loading import read_network
from ebnlang.source.errors import UserError
from tests.link.texts import EVERYTHING

BASE = """
    Resource name Legs endResource Goal condition Won strength 0.5 context Keen endGoal
    Module action Run precondition Fit effects Won 0.5 Tired using Legs priority 3 endModule
    Module action Rest endModule
    Scenario name Own after 1 endScenario
"""
ON_BASE = 'Import "base.ebn" '
BOTH = 'Import "left.ebn" Import "right.ebn" '


def linked(tmp_path, root, **files):
    for name, text in {"base": BASE, "root": root, **files}.items():
        (tmp_path / f"{name}.ebn").write_text(text)
    return read_network(tmp_path / "root.ebn")


def codes(result):
    return [found.code for found in result.diagnostics]


def test_every_field_reaches_the_network():
    network = loads(EVERYTHING)
    [module], [goal], [mood], [scenario] = (
        network.modules, network.goals, network.moods, network.scenarios
    )  # fmt: skip
    assert (module.name, module.action, module.priority) == ("Crêpe", "Cook", -1)
    assert module.preconditions == (Literal("Awake"), Literal("Bored", True))
    assert module.effects == (Effect(Literal("Hungry", True), 0.6), Effect(Literal("Strength"), 1))
    assert module.uses == (Use("Hands", 2), Use("Hobs", 1))
    assert goal.context == ((Literal("Hungry"), Literal("Awake")), (Literal("Bored"),))
    assert (mood.settings, mood.strengths) == ((("inertia", 0.1),), (("Not Hungry", 1),))
    assert (network.parameters.arbitration, network.parameters.inertia) == ("priority", 0.25)
    given = Given((("Food", 0), ("Awake", 1)))
    assert scenario.steps[:3] == (given, After(3), Expect(("Crêpe",), (), 2))
    assert network.inputs == ("FreeHobs", "Food", "Awake", "Bored", "Strength")
    assert network.defaults == (0, 20.5, 0, 0, 0)


def test_a_sensor_that_nothing_refers_to_is_dropped_with_its_input():
    network = loads("Import senses Goal condition LowAmmo endGoal Module action X endModule")
    assert ([sensor.name for sensor in network.sensors], network.inputs) == (["LowAmmo"], ("Ammo",))


def test_names_are_compared_composed_and_folded_and_the_first_spelling_is_kept():
    text = "Goal condition Straßé endGoal Module action X effects STRASSE\u0301 endModule"
    assert loads(text).inputs == ("Straßé",)


def test_override_replaces_whole_fields_and_keeps_the_place(tmp_path):
    edit = "Override Module name Run effects Won 0.9 precondition priority 7 endModule"
    run, rest = linked(tmp_path, ON_BASE + edit).network.modules
    assert (run.effects, run.preconditions) == ((Effect(Literal("Won"), 0.9),), ())
    assert (run.priority, run.uses, rest.name) == (7, (Use("Legs"),), "Rest")


def test_extend_adds_and_replaces_the_entry_of_the_same_name(tmp_path):
    edits = """Extend Module name Run effects Not Won 0.1 Seen endModule
        Extend Goal condition Won context Paid endGoal Remove Module Rest"""
    network = linked(tmp_path, ON_BASE + edits).network
    [run] = network.modules
    assert [str(effect.literal) for effect in run.effects] == ["Not Won", "Tired", "Seen"]
    assert network.goals[0].context == ((Literal("Keen"),), (Literal("Paid"),))
    assert network.scenarios == ()


def test_imports_come_first_then_definitions_then_edits(tmp_path):
    root = "Override Module name Own priority 1 endModule Module action Own endModule " + BOTH
    left, right = (f"{ON_BASE} Module action {name} endModule" for name in ("Left", "Right"))
    modules = linked(tmp_path, root, left=left, right=right).network.modules
    assert [module.name for module in modules] == ["Run", "Rest", "Left", "Right", "Own"]
    assert modules[-1].priority == 1


@pytest.mark.parametrize(
    "edit",
    [
        "Override Goal condition Won strength {} endGoal",
        "Extend Module name Run effects Seen {} endModule",
        "Parameters name Inertia value {} endParameters",
    ],
)
def test_siblings_must_agree_unless_a_file_above_settles_it(tmp_path, edit):
    left, right, own = (edit.format(value) for value in (0.1, 0.2, 0.3))
    files = {"left": ON_BASE + left, "right": ON_BASE + right}
    [dispute] = linked(tmp_path, BOTH, **files).diagnostics
    assert dispute.code == "conflicting-imports"
    places = [Path(span.source.path).name for span in (dispute.span, dispute.labels[0].span)]
    assert places == ["right.ebn", "left.ebn"]
    assert linked(tmp_path, BOTH + own, **files).network == linked(tmp_path, ON_BASE + own).network
    assert codes(linked(tmp_path, BOTH, left=ON_BASE + left, right=ON_BASE + left)) == []


def test_a_removal_and_a_siblings_edit_are_a_dispute(tmp_path):
    left, right = "Remove Module Run", "Override Module name Run priority 1 endModule"
    files = {"left": ON_BASE + left, "right": ON_BASE + right}
    assert codes(linked(tmp_path, BOTH, **files)) == ["conflicting-imports"]
    assert codes(linked(tmp_path, BOTH + left, **files)) == []


def test_an_import_cycle_is_one_error_that_shows_the_way(tmp_path):
    [cycle] = linked(tmp_path, 'Import "left.ebn"', left='Import "root.ebn"').diagnostics
    assert cycle.message == "`root.ebn` imports itself, by way of `left.ebn`"
    assert len(cycle.labels) == 1


def test_an_import_starts_at_its_file_and_is_read_once_by_any_path(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "inner.ebn").write_text("Import “..\\base.ebn”", encoding="utf-8")
    result = linked(tmp_path, ON_BASE + 'Import "sub/inner.ebn"')
    assert codes(result) == []
    assert [path.name for path in result.paths] == ["root.ebn", "base.ebn", "inner.ebn"]


def test_a_missing_import_is_still_among_the_paths_to_watch(tmp_path):
    result = linked(tmp_path, 'Import "bse.ebn"')
    assert result.diagnostics[0].replacement == '"base.ebn"'
    assert result.paths[-1].name == "bse.ebn"


def test_all_text_comes_through_the_reader(tmp_path):
    unsaved = {"root.ebn": ON_BASE, "base.ebn": BASE}
    result = read_network(tmp_path / "root.ebn", lambda path: unsaved[path.name])
    assert [module.name for module in result.network.modules] == ["Run", "Rest"]


def test_load_says_what_is_wrong():
    with pytest.raises(CompileError, match="no goals") as library:
        load("roaming")
    assert [found.code for found in library.value.diagnostics] == ["empty-network"]
    with pytest.raises(UserError, match="did you mean veteran"):
        load("vetran")
    with pytest.raises(UserError, match="for the bundled network, write veteran"):
        load("veteran.ebn")


@pytest.mark.parametrize("typed", ["cider", "Cidr"])
@pytest.mark.parametrize("name", ["cider.ebn", "cider.bdi", "cider.ebnc"])
def test_a_name_with_no_suffix_finds_the_users_own_file(tmp_path, monkeypatch, typed, name):
    monkeypatch.chdir(tmp_path)
    for each in name, "cider.ebnc", "cider.py":
        Path(each).touch()
    with pytest.raises(UserError, match=rf"did you mean {name}\?"):
        load(typed)


def test_a_compiled_network_cannot_be_imported(tmp_path):
    [found] = linked(tmp_path, 'Import "base.ebnc"').diagnostics
    assert (found.message, found.hint) == ("`base.ebnc` is compiled", "import its source instead")
