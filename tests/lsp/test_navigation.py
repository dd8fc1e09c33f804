"""Hover, definition, references and rename."""

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

LIBRARY = """Resource name Paws amount 2 endResource
Sensor name Hungry input Belly trueAt 0 falseAt 9 endSensor
Module action Hunt effects HasFood 0.6 Not Rested 0.3 using Paws 2 endModule
"""
MAIN = """Import "lib.ebn"
Goal condition Fed strength 0.8 context Hungry endGoal
Goal condition Rested endGoal
Module name Dine precondition HasFood action Eat effects Fed 0.9 using paws endModule  # Paws
Mood name Greedy when Hungry set Inertia 0.1 strength Fed 1 endMood
Scenario name Paws given Belly 0 after 3 expect Hunt endScenario
"""
OTHER = 'Import "../lib.ebn"\nExtend Module name Hunt using "Paws" endModule\n'


@pytest_asyncio.fixture(loop_scope="session")
async def opened(editor):
    editor.save("lib.ebn", LIBRARY)
    editor.save("sub/other.ebn", OTHER, change=None)
    editor.save("unrelated.ebn", LIBRARY)
    editor.type("main.ebn", MAIN)
    return editor


@pytest.mark.parametrize(
    ("marked", "rows"),
    [
        (
            "|Dine",
            ["runs `Eat` when `HasFood`", "by: goal `Fed` 0.9", "excites: `Hunt` 0.6 (for `HasF"],
        ),
        ("expect |Hunt", ["excited by: `Dine` 0.6", "inhibited by: goal `Rested` 0.3"]),
        ("|HasFood", ["made true by: `Hunt` 0.6", "needed true by: `Dine`", "an input"]),
        ("|Hungry", ["reads `Belly`: true at 0, false at 9", "of: goal `Fed`", "mood: `Greedy`"]),
        ("|Fed", ["strength 0.8, relevant when `Hungry`", "excites: `Dine` 0.9"]),
        ("|Rested", ["inhibits: `Hunt` 0.3"]),
        ("|paws", ["amount 2", "used by: `Hunt` 2, `Dine` 1"]),
        ("|Eat", ["run by: `Dine`"]),
        ("|Belly", ["sensor `Hungry` reads"]),
        ("|Greedy", ["holds when `Hungry`", "sets: `Inertia` 0.1", "strengths: `Fed` 1"]),
        ("|Inertia", ["0.5 by default", "from 0 to 1"]),
        ('"l|ib', ["0 goals, 1 module"]),
    ],
)
async def test_hover_shows_links_even_while_another_block_is_broken(opened, marked, rows):
    for text in MAIN, MAIN + "Module precondition 60%":
        opened.type("main.ebn", text)
        shown = (await opened.ask("hover", "main.ebn", marked)).contents.value
        assert all(row in shown for row in rows), shown


async def test_hover_in_a_library_shows_the_links_of_its_importer(opened):
    opened.type("lib.ebn", LIBRARY)
    shown = (await opened.ask("hover", "lib.ebn", "|Hunt")).contents.value
    assert shown.startswith("module `Hunt`, in `main.ebn`")
    assert "excited by: `Dine`" in shown


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ("|paws", ("lib.ebn", 0, "Paws")),
        ("when |Hungry", ("lib.ebn", 1, "Hungry")),
        ("|Belly", ("lib.ebn", 1, "Belly")),
        ("|HasFood", ("lib.ebn", 2, "HasFood")),
        ("expect |Hunt", ("lib.ebn", 2, "Hunt")),
        ("strength |Fed", ("main.ebn", 1, "Fed")),
        ("condition |Fed", ("main.ebn", 3, "Fed")),
        ('|"lib', ("lib.ebn", 0, "")),
    ],
)
async def test_definition(opened, marked, place):
    assert opened.places(await opened.ask("definition", "main.ebn", marked)) == [place]


async def test_references_reach_closed_importers_and_no_other_files(opened):
    uses = [("lib.ebn", 2, "Paws"), ("main.ebn", 3, "paws"), ("other.ebn", 1, '"Paws"')]
    for declared, expected in (False, uses), (True, [("lib.ebn", 0, "Paws"), *uses]):
        context = types.ReferenceContext(declared)
        found = await opened.ask("references", "main.ebn", "|paws", context=context)
        assert opened.places(found) == expected


@pytest.mark.parametrize(
    ("name", "spelt"),
    [("Claws", "Claws"), ("Input", '"Input"'), ("PAWS",) * 2, ('"Claws', "Claws")],
)
async def test_rename_changes_one_namespace_in_every_file(opened, name, spelt):
    edit = await opened.ask("rename", "main.ebn", "|paws", new_name=name)
    assert opened.applied(edit) == {
        "lib.ebn": LIBRARY.replace("Paws", spelt),
        "main.ebn": MAIN.replace("paws", spelt),
        "other.ebn": OTHER.replace('"Paws"', spelt),
    }


async def test_an_action_and_the_module_that_it_names_are_renamed_together(opened):
    text = MAIN + "Module name Again action Hunt endModule"
    opened.type("main.ebn", text)
    edit = await opened.ask("rename", "main.ebn", "action |Hunt", new_name="Stalk")
    files = {"lib.ebn": LIBRARY, "main.ebn": text, "other.ebn": OTHER}
    assert opened.applied(edit) == {n: t.replace("Hunt", "Stalk") for n, t in files.items()}


async def test_a_shared_import_does_not_join_names_that_it_does_not_have(editor):
    text = "Import body\nModule action Wave effects Seen endModule"
    editor.save("b.ebn", text)
    editor.type("a.ebn", text)
    edit = await editor.ask("rename", "a.ebn", "|Seen", new_name="Noticed")
    assert list(editor.applied(edit)) == ["a.ebn"]


@pytest.mark.parametrize(
    ("more", "marked", "name", "reason"),
    [
        ("Import body Module action X using Legs endModule", "|Legs", "Feet", "`body.ebn`"),
        ("Import body Module action Explore endModule", "|Explore", "Roam", "standard action"),
        (
            "Import body Resource name R amount Health endResource",
            "|Health",
            "Life",
            "standard measure",
        ),
        ("", "|Inertia", "Drag", "parameter"),
        ("", "|HasFood", "hungry", "`Hungry` exists, at lib.ebn:2"),
        ("", "|HasFood", "Has Food", "not a name"),
        ("", "|HasFood", "", "not a name"),
        (
            "Module effects HasFood 60% endModule",
            "|HasFood",
            "Food",
            "mend the block at main.ebn:7",
        ),
    ],
)
async def test_a_rename_that_would_do_harm_is_refused(opened, more, marked, name, reason):
    opened.type("main.ebn", MAIN + more)
    with pytest.raises(JsonRpcException, match=reason):
        await opened.ask("rename", "main.ebn", marked, new_name=name)


async def test_the_editor_learns_beforehand_what_can_be_renamed(opened):
    place = await opened.ask("prepareRename", "main.ebn", "Di|ne")
    assert opened.covered(opened.uri("main.ebn"), place) == "Dine"
    assert await opened.ask("prepareRename", "main.ebn", "Go|al") is None
    with pytest.raises(JsonRpcException, match="parameter"):
        await opened.ask("prepareRename", "main.ebn", "|Inertia")


PLANNED = """Goal condition Hut endGoal
Module action Build cost Price effects Hut endModule
Module action Rent effects Hut 0.5 cost: Price endModule
Module action Beg cost 2.5 effects Hut 0.1 endModule
Parameters name Spreading value planned name Commitment value 0.2 endParameters
Scenario name Cheap given Price 0 after 1 expect Build endScenario
"""


@pytest.mark.parametrize(
    ("marked", "row"),
    [
        ("|Build", "cost `Price`"),
        ("|Beg", "cost 2.5"),
        ("|Price", "the cost of: `Build`, `Rent`"),
        ("|Commitment", "0.2 in this network, and 0.01 by default"),
        ("|Spreading", "`planned` in this network, and `local` by default"),
    ],
)
async def test_hover_knows_costs_and_the_defaults_of_the_spreading(editor, marked, row):
    editor.type("a.ebn", PLANNED)
    assert row in (await editor.ask("hover", "a.ebn", marked)).contents.value


@pytest.mark.parametrize("name", ["Toll", "cost"])
async def test_the_measure_of_a_cost_is_renamed_everywhere(editor, name):
    editor.type("a.ebn", PLANNED)
    edit = await editor.ask("rename", "a.ebn", "|Price", new_name=name)
    assert editor.applied(edit) == {"a.ebn": PLANNED.replace("Price", name)}
