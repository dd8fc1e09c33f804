"""Comparisons, changes, terms and For in completion, hover, navigation, outline and fixes."""

import random

import pytest
from lsprotocol import types

from ebnlang import loads
from ebnlang.link.linker import link
from ebnlang.lint.vocabulary import NO_NAMES
from ebnlang.lsp.completion import completions
from ebnlang.source.span import Source
from tests.lsp.samples import EVERY_FORM

served = pytest.mark.asyncio(loop_scope="session")
LOOP = "For (slot, tool) in (1, Axe) (2, Pick) "


def offered(marked):
    text = EVERY_FORM + marked
    linked = link(Source("a.ebn", text.replace("|", "")), None, None)
    return [each.text for each in completions([linked], NO_NAMES, text.index("|"))[1]]


@pytest.mark.parametrize(
    ("marked", "some", "none"),
    [
        ("|", "For;Import", "endFor;in;slot"),
        ("For n in 1 |", "to;Module;endFor", "in;n;Import"),
        ("For n in 1 to 3 |", "Module;For", "to"),
        ("For n in |", "Coal;Sword", "Module;to;n"),
        (LOOP + "For n in |", "slot;tool", "n"),
        (LOOP + "Remove Module Saw |", "endFor;For;Goal", "Import;slot"),
        (LOOP + "Remove Module Saw endFor |", "Import", "endFor"),
        (LOOP + "Remove Module |", "Attack(slot);tool;Make(Bow)", "Attack(1);slot;Make(item)"),
        (
            LOOP + "Module precondition | endModule endFor",
            "Near(slot);tool",
            "Near(1);Near(3);slot",
        ),
        (LOOP + "Module precondition |", "Range(SLOT);Wood", "endFor"),
        (LOOP + "Module effects Held(tool) endModule Module effects |", "Held(tool)", "Held(Axe)"),
        (LOOP + "Module effects Near(|) endModule endFor", "slot;tool;Coal", "Near(slot);using"),
        (LOOP + "Module effects Give(Goal, At(1), s|", "slot;tool", "Not;endModule"),
        (LOOP + "Module effects Wood += slot |", "cooldown:;cost:;slot;Wood", "cooldown"),
        (LOOP + "Module action A cost |", "slot;tool;Wood", "Hurt"),
        (LOOP + "Module action A cooldown slot |", "cost;effects", "slot;cooldown"),
        ("Module precondition |", "Near(1);Near(8);Stock(Coal);Wood;Not", "Near(slot);slot"),
        ("Module effects Hurt |", "Wood;Planks;cooldown:", ">="),
        ("Module action A |", "cooldown", "cooldown:;Wood"),
        ("Module action |", "Fetch(Coal, Pit(Coal));Chop", "verb"),
        ("Goal condition Hurt strength |", "Anger;Wood", "Hurt;Not"),
        ("Remove Goal |", "Wood >= 9;Have(Bow)", "Wood"),
        ("Sensor name |", "Hurt", "Wood"),
        ("Sensor name A trueAt 1 |", "through;latch", "through:;latch:"),
        ("Sensor name A latch |", "trueAt;endSensor", "latch;Wood"),
        ("Sensor through 1 0.5 |", "latch;endSensor", "Wood;Hurt;Not;through"),
    ],
)
def test_completion_offers_what_fits(marked, some, none):
    labels = offered(marked)
    assert set(labels) >= set(some.split(";"))
    assert not set(labels) & set(none.split(";"))
    assert len(labels) == len(set(labels))


@pytest.mark.parametrize(
    ("marked", "labels"),
    [
        ("For |", ""),
        ("For (a, |", ""),
        ("For slot |", "in"),
        ("For (a, b) i|", "in"),
        (LOOP + "For n in 1 to |", "slot"),
        ("Module precondition Wood |", ">= > <= <"),
        (LOOP + "Module effects Range(slot) |", ">= > <= < += -="),
        ("Module precondition Wood >= |", ""),
        ("Module effects Wood +|", ""),
        ("Module effects Near(1)|", ""),
        (LOOP + "Module effects Wood -= |", "slot"),
        ("Sensor through |", ""),
        ("Sensor through 1 0.5 2 |", ""),
        (LOOP + "Sensor through 1 |", "slot"),
        (LOOP + "Scenario given Wood |", "slot"),
    ],
)
def test_completion_offers_nothing_else(marked, labels):
    assert offered(marked) == labels.split()


def test_completion_replaces_only_the_word_being_typed_in_any_half_typed_text():
    chance = random.Random(1)
    for _ in range(120):
        offset = chance.randrange(len(EVERY_FORM))
        slip = chance.choice(["", "", "(", ")", " For ", " endFor ", " to ", " >= ", '"'])
        before = EVERY_FORM[chance.choice([0, offset // 2]) : offset] + slip
        text = before + chance.choice(["", EVERY_FORM[offset:]])
        typed, _ = completions([link(Source("a.ebn", text), None, None)], NO_NAMES, len(before))
        assert typed.end == len(before)
        assert f"_{typed.text}".isidentifier()


@served
@pytest.mark.parametrize(
    ("marked", "rows"),
    [
        (
            "|Wood >= 3",
            [
                "measure `Wood`",
                "compared by: `Saw` `Wood >= 3`, goal `Wood >= 9`",
                "mood `Keen` `Wood < 1`",
                "changed by: `Chop` `Wood += 2`, `Mine` `Wood += 2`, `Saw` `Wood -= 3`",
            ],
        ),
        ("|Wood 0", ["measure `Wood`"]),
        ("|Anger", ["measure `Anger`", "the strength of: goal `EnemyHurt`"]),
        (
            "Wood >|= 3",
            ["comparison `Wood >= 3`", "true by: `Chop` 0.5 (by 2 a run)", "needed true by: `Saw`"],
        ),
        ("Wood >|= 9", ["goal `Wood >= 9`", "excites: `Chop` 0.5", "inhibits: `Saw` 1"]),
        ("Planks >|= planks", ["comparison `Planks >= planks`", "a family of 2"]),
        ("|EnemyHurt", ["strength `Anger`", "excites: `Attack(slot)` 1 (8 of them)"]),
        ("|Saw", ["changes: `Planks += 4` 1, `Wood -= 3` 1", "toward: `Planks >= 1` 1"]),
        ("|Hurt input", ["through: 0.9 at 25, 0.2 at 50"]),
        ("|Thirsty", ["a latch"]),
        ("|Attack(slot)", ["module `Attack(slot)`", "a family of 8: `Attack(1)`", "cooldown 3"]),
        ("|Attack(3)", ["module `Attack(3)`", "when `Near(3) And Not Hurt`"]),
        ("Near(s|lot)", ["variable `slot`", "8 values: `1`, `2`"]),
        (">= p|lanks", ["variable `planks`", "2 values: `1`, `2`"]),
        ("(|place", ["3 values: `Pit(Coal)`, `Shop`, `Pit(Iron)`"]),
        ("action |verb", ["variable `verb`", "module `verb`", "runs `Chop`"]),
        ("Chop |Mine", ["module `Mine`", "runs `Mine`"]),
    ],
)
async def test_hover_says_each_thing_once(editor, marked, rows):
    editor.type("a.ebn", EVERY_FORM)
    shown = (await editor.ask("hover", "a.ebn", marked)).contents.value
    assert all(shown.count(row) == 1 for row in rows), shown


@served
@pytest.mark.parametrize(
    ("marked", "places"),
    [
        ("Attack(|slot)", [(5, "slot")]),
        ("Pit(|ore)", [(15, "ore")]),
        ("precondition |Near(slot)", [(6, "Near(slot)")]),
        ("|Near(3)", [(6, "Near(slot)")]),
        ("(3) |Chop", [(21, "verb")]),
        ("|Wood >= 3", [(21, "Wood"), (23, "Wood")]),
        ("strength |Wood", [(2, "Wood")]),
        ("|Have(Bow)", [(11, "Have(item)")]),
    ],
)
async def test_definition(editor, marked, places):
    editor.type("a.ebn", EVERY_FORM)
    found = editor.places(await editor.ask("definition", "a.ebn", marked))
    assert [each[1:] for each in found] == places


@served
@pytest.mark.parametrize(
    ("marked", "places"),
    [
        ("|slot", [(5, "slot"), (6, "SLOT"), (6, "slot"), (7, "slot"), (7, "slot")]),
        ("|Near(slot)", [(6, "Near(slot)"), (7, "Near(slot)"), (26, "Near(3)")]),
        ("|Hands", [(0, "Hands"), (8, "Hands")]),
        ("Stock(|Coal)", [(12, "Coal"), (15, "Coal"), (27, "Coal"), (27, "Coal")]),
        ("|Toll 1", [(16, "Toll"), (17, "price"), (26, "Toll")]),
    ],
)
async def test_references_and_highlights_list_each_place_once(editor, marked, places):
    editor.type("a.ebn", EVERY_FORM)
    editor.type("b.ebn", 'Import "a.ebn"')
    found = await editor.ask("references", "a.ebn", marked, context=types.ReferenceContext(True))
    assert [each[1:] for each in editor.places(found)] == places
    marks = await editor.ask("documentHighlight", "a.ebn", marked)
    assert [each.range for each in marks] == [each.range for each in found]


@served
async def test_the_outline_has_a_fors_blocks_inside_it(editor):
    def shape(symbols):
        return [(s.name, shape(s.children)) if s.children else s.name for s in symbols]

    editor.type("a.ebn", EVERY_FORM)
    assert shape(await editor.ask("documentSymbol", "a.ebn"))[2:10] == [
        *["Wood >= 9", "Hurt", "Thirsty"],
        ("For slot in 1 to 8", ["Near(slot)", "Attack(slot)"]),
        ("For (item, planks) in (Sword, 1) (Bow, 2)", ["Have(item)", "Make(item)"]),
        (
            "For ore in Coal Iron",
            [("For (place, price) in (Pit(ore), 2) (Shop, Toll)", ["Fetch(ore, place)"])],
        ),
        ("For verb in Chop Mine", ["verb"]),
        "Saw",
    ]


@served
@pytest.mark.parametrize(
    ("body", "titles"),
    [
        ("using Hnds(wood)", []),
        ("using Legz", ["Change to `Legs`"]),
        ("using Legs Wod", []),  # `wood` would be the variable here
        ("effects Seen(wod)", ["Change to `wood`"]),
    ],
)
async def test_a_fix_neither_takes_a_variable_out_nor_brings_one_in_by_chance(editor, body, titles):
    text = """Resource name Legs endResource Resource name wood endResource
For n in 1 2 Resource name Hands(n) endResource endFor For wood in 1 2 Module action Go(wood)
"""
    editor.type("a.ebn", f"{text}{body} endModule endFor")
    place = types.Range(types.Position(2, 0), types.Position(2, 0))
    fixes = await editor.ask(
        "codeAction", "a.ebn", range=place, context=types.CodeActionContext([])
    )
    assert [each.title for each in fixes if each.is_preferred] == titles


@served
async def test_formatting_keeps_the_variables(editor):
    editor.type("a.ebn", EVERY_FORM)
    edits = await editor.ask("formatting", "a.ebn", options=types.FormattingOptions(2, True))
    formatted = editor.edited(editor.uri("a.ebn"), edits)
    assert "\n    precondition Planks >= planks" in formatted
    assert loads(formatted) == loads(EVERY_FORM)
