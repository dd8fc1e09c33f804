"""Completion, outline and formatting, and every request on text that is half typed."""

import random
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ebnlang import loads
from ebnlang.source.span import Source
from ebnlang.syntax.parser import parse
from tests.lsp.test_navigation import LIBRARY, MAIN

pytestmark = pytest.mark.asyncio(loop_scope="session")

KNOWN = """Import body
Goal condition Not Cold endGoal
Sensor name Hungry input Belly trueAt 0 falseAt 9 endSensor
Module action Eat effects Fed "Set" endModule
"""
OPTIONS = types.FormattingOptions(2, True)


async def offered(editor, marked):
    editor.type("a.ebn", KNOWN + marked.replace("|", ""))
    return {item.label: item for item in await editor.ask("completion", "a.ebn", KNOWN + marked)}


@pytest.mark.parametrize(
    ("marked", "some", "none"),
    [
        ("Mo|", "Module,Import,Override", "Fed,action"),
        ("Import |", "veteran,senses", "Module"),
        ("Import figure-2|", "figure-2-1", "Module"),
        ("Module |", "precondition,action,endModule", "Fed,context,Module"),
        ("Module precondition |", 'Fed,Hungry,Belly,Not,"Set"', "Legs,Eat,action"),
        ("Module precondition Not |", "Fed", "Not"),
        ("Module precondition Fed Hun| action X endModule", "Hungry,And,effects", "Hun,Or,action"),
        ("Module action |", "Eat,Explore", "Fed"),
        ("Module action X using Legs 1 |", "Hands,priority", "Fed,using"),
        ("Module action X |", "cost,effects", "cost:"),
        ("Module action X effects Fed |", "cost:,using", "cost"),
        ("Module action X cost |", "Belly,Health", "Fed,effects"),
        ("Module action X effects Fed cost: |", "Belly", "Fed"),
        ("Module action X cost 2 |", "effects", "cost,cost:,Belly"),
        ("Module action X | cost 2 endModule", "effects", "cost,cost:"),
        ("Parameters name Spreading value |", "local,planned", "sigmoid"),
        ("Goal condition Fed context Cold |", "Or,Hungry,endGoal", "Legs"),
        ("Sensor input |", "Belly,Health", "Fed"),
        ("Extend |", "Module,Goal,Sensor", "Resource,Scenario"),
        ("Override Module name |", "Eat", "Explore"),
        ("Remove Goal |", "Not Cold", "Cold,Fed"),
        ("Remove Goal Not |", "Cold", "Not Cold"),
        ("Remove Module Eat |", "Module", "Eat"),
        ("Mood set |", "Inertia", "Transfer,Learning"),
        ("Mood strength |", "Not Cold", "Fed"),
        ("Parameters name |", "Inertia,Transfer,Spreading,Learning", "Fed"),
        ("Parameters name Logic |", "value", "name"),
        ("Parameters name Logic value |", "minimum", "sigmoid"),
        ("Scenario name S given |", "Belly,Hungry", "Eat"),
        ("Scenario name S after 1 expect Eat |", "Not,for,after,given", "name,Fed"),
    ],
)
async def test_completion_offers_what_fits(editor, marked, some, none):
    labels = (await offered(editor, marked)).keys()
    assert labels >= set(some.split(","))
    assert not labels & set(none.split(","))


@pytest.mark.parametrize(
    "marked", ["# Mo|", "# Import |", "Module name |", "Sensor trueAt |", "Module effects Fed 0.5|"]
)
async def test_completion_is_silent_where_anything_goes(editor, marked):
    assert not await offered(editor, marked)


async def test_completion_of_a_path(editor):
    editor.save("lib/my senses.ebn", "")
    editor.save("lib/notes.txt", "")
    assert list(await offered(editor, 'Import "|"')) == ["lib/"]
    [item] = (await offered(editor, 'Import "lib/my s|"')).values()
    assert editor.edited(editor.uri("a.ebn"), [item.text_edit]).endswith('"lib/my senses.ebn"')


async def test_a_block_completes_to_a_skeleton_that_parses_once_filled_in(editor):
    blocks = [item for item in (await offered(editor, "|")).values() if item.detail == "block"]
    loop = re.sub(r"\$\{\d:(.+?)\}", r"\1", blocks.pop().text_edit.new_text)
    assert len(parse(Source("a.ebn", loop.replace("$0", "Remove Module A(slot)"))).blocks) == 8
    assert len(blocks) == 8
    for item in blocks:
        text = re.sub(r"\$\{\d:(\w+)\}", r"\1", item.text_edit.new_text)
        text = re.sub(r"(At) \$\d", r"\1 1", re.sub(r"(set|given) \$\d", r"\1 A 1", text))
        [block] = parse(Source("a.ebn", re.sub(r"\$\d", "A", text))).blocks
        assert block.kind == item.label


async def test_the_outline_survives_a_broken_block(editor):
    more = "Goal 60% endGoal Remove Goal Not Cold Parameters name Inertia value 0.2 endParameters"
    editor.type("a.ebn", KNOWN + more)
    symbols = await editor.ask("documentSymbol", "a.ebn")
    assert [f"{each.detail}: {each.name}" for each in [*symbols, *symbols[-1].children]] == [
        "Import: body",
        "Goal: Not Cold",
        "Sensor: Hungry",
        "Module: Eat",
        "Remove Goal: Not Cold",
        "Parameters: Parameters",
        "0.2: Inertia",
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
async def test_formatting_keeps_meaning_line_ends_and_tidy_lines(editor, end):
    text = "# Top\nGOAL   condition Fed endgoal\n\nModule\n  action Eat\nendModule\n"
    editor.type("a.ebn", text.replace("\n", end))
    [edit] = await editor.ask("formatting", "a.ebn", options=OPTIONS)
    assert (edit.range.start.line, edit.range.end.line) == (1, 2)
    assert edit.new_text == f"Goal condition Fed endGoal{end}"
    formatted = editor.edited(editor.uri("a.ebn"), [edit])
    assert loads(formatted) == loads(text)
    for unchanged in formatted, text + "Module   action X using Nothing endModule":
        editor.type("a.ebn", unchanged)
        assert not await editor.ask("formatting", "a.ebn", options=OPTIONS)


async def test_no_request_fails_on_damaged_text_or_a_place_outside_it(editor):
    chance = random.Random(1)
    editor.save("lib.ebn", LIBRARY)
    for _ in range(40):
        words = re.findall(r"\S+\s*", MAIN + KNOWN)
        for _ in range(chance.randrange(4)):
            words[chance.randrange(len(words))] = chance.choice([*words, "", '"', "\0", "😀"])
        editor.type("a.ebn", "".join(words[: chance.randrange(len(words))]))
        place = types.Position(chance.randrange(8), chance.randrange(70))
        for method, more in {
            "completion": {"position": place},
            "hover": {"position": place},
            "definition": {"position": place},
            "references": {"position": place, "context": types.ReferenceContext(True)},
            "rename": {"position": place, "new_name": "Z"},
            "documentSymbol": {},
            "formatting": {"options": OPTIONS},
            "codeAction": {
                "range": types.Range(types.Position(0, 0), place),
                "context": types.CodeActionContext([]),
            },
        }.items():
            try:
                await editor.ask(method, "a.ebn", **more)
            except JsonRpcException as failure:
                assert (method, failure.code) == ("rename", types.LSPErrorCodes.RequestFailed)
