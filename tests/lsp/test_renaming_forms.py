"""Renaming variables, measures, functors, arguments and the values of a For."""

import json
import random
import re

import pytest
from pygls.exceptions import JsonRpcException

from ebnlang.link.json_form import to_json
from ebnlang.link.linker import link
from ebnlang.lint.vocabulary import NO_NAMES
from ebnlang.lsp.documents import Buffer, Documents
from ebnlang.lsp.project import Project
from ebnlang.lsp.renaming import renamable, rename
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source
from tests.lsp.samples import EVERY_FORM

served = pytest.mark.asyncio(loop_scope="session")
IMPORTER = """Import "a.ebn"
For n in 1 2 Remove Module Attack(n) endFor
Module precondition "Near(4)" Stock(Coal) > 1 action Wave effects Wood += 1 endModule
"""


def form(text):
    """What a family is called follows the variables, and is no part of a network's meaning."""
    linked = link(Source("a.ebn", text), None, None)
    assert linked.network, linked.diagnostics
    return re.sub(
        r', "family": "[^"]*"', "", json.dumps(to_json(linked.network), ensure_ascii=False)
    )


def test_any_rename_leaves_the_network_the_same_but_for_that_name(tmp_path):
    documents = Documents()
    documents.open(Buffer((tmp_path / "a.ebn").as_uri(), EVERY_FORM, 1), "ebn")
    project, [key] = Project(documents, NO_NAMES), documents.buffers
    tree, before = project.report(key).linked.trees[-1], form(EVERY_FORM)
    awkward = ["Goal", "Not", "for", "to", "in", "endFor", "cost", "latch", "Größe", "SLOT"]
    awkward += sorted(set(re.findall(r"[A-Za-z]+", EVERY_FORM)))
    chance, seen, renamed = random.Random(1), set(), set()
    for offset in range(len(EVERY_FORM) + 1):
        try:
            target = renamable(project, key, tree, offset)
        except UserError:
            assert "Spreading value planned" in EVERY_FORM[offset - 24 : offset + 24]
            continue
        if target is None or target.word.span in seen:
            continue
        seen.add(target.word.span)
        for new in "Fresh", chance.choice(awkward[:10]), chance.choice(awkward):
            try:
                edits = rename(target, new)
            except UserError:
                assert new != "Fresh"
                continue
            text = EVERY_FORM
            for span in sorted(edits, key=lambda each: -each.start):
                text = text[: span.start] + edits[span] + text[span.end :]
            old = target.word.text
            assert target.word.span in edits
            is_variable = old.islower() or old == "SLOT"
            meant = before if is_variable else re.sub(rf"\b{old}\b", new, before)
            assert json.loads(form(text)) == json.loads(meant), (old, new)
            renamed.add(old)
    assert renamed >= {"slot", "planks", "Planks", "Near", "Coal", "Pit", "Chop", "Toll", "Bow"}


@served
@pytest.mark.parametrize("old", ["Near", "Attack", "Coal", "Wood", "Stock"])
async def test_a_rename_reaches_every_term_in_every_file(editor, old):
    editor.save("b.ebn", IMPORTER)
    editor.type("a.ebn", EVERY_FORM)
    edit = await editor.ask("rename", "a.ebn", f"|{old}", new_name="New")
    files = {"a.ebn": EVERY_FORM, "b.ebn": IMPORTER}
    assert editor.applied(edit) == {name: text.replace(old, "New") for name, text in files.items()}


@served
async def test_a_variable_is_renamed_only_in_its_own_for(editor):
    loop = "For n in 1 2 Module action A(n) cost n effects N += n endModule endFor\n"
    editor.type("a.ebn", loop + loop.replace("A(", "B("))
    place = await editor.ask("prepareRename", "a.ebn", "A(|n)")
    assert editor.covered(editor.uri("a.ebn"), place) == "n"
    edit = await editor.ask("rename", "a.ebn", "A(|n)", new_name="k")
    assert editor.applied(edit)["a.ebn"] == re.sub(r"\bn\b", "k", loop) + loop.replace("A(", "B(")


@served
async def test_an_argument_is_not_the_proposition_that_is_spelt_like_it(editor):
    text = "Module action Dig(Coal) effects Coal Have(Coal) endModule"
    editor.type("a.ebn", text)
    edit = await editor.ask("rename", "a.ebn", "Dig(|Coal", new_name="Goal")
    assert editor.applied(edit)["a.ebn"] == text.replace("(Coal)", "(Goal)")


@served
async def test_a_term_in_quotes_is_renamed_whole(editor):
    text = 'Module precondition "At(Home)" At(Work) action Go effects Not At(Home) endModule'
    editor.type("a.ebn", text)
    edit = await editor.ask("rename", "a.ebn", '"A|t', new_name="Indoors")
    assert editor.applied(edit)["a.ebn"] == re.sub(r'"?At\(Home\)"?', "Indoors", text)


@served
@pytest.mark.parametrize(
    ("more", "marked", "name", "reason"),
    [
        ("", "|planks", "Planks", "`Planks`, at a.ebn:13, would become this variable"),
        ("", "|item", "coal", "`Coal`, at a.ebn:13, would become this variable"),
        ("", "For |ore", "Price", "the variable `price` exists, at a.ebn:17"),
        ("", "|place", "ore", "the variable `ore` exists"),
        ("", "|slot", "cooldown", "is a keyword"),
        ("", "|Planks", "planks", "would be the variable of the For at a.ebn:11"),
        ("", "|Coal", "Item", "at a.ebn:13, `Item` would be the variable"),
        ("", "|Coal", "iron", "the argument `Iron` exists"),
        ("", "|Near", "Have", "the proposition `Have` exists"),
        ("", "|Chop", "Saw", "the module `Saw` exists"),
        ("", "|Near", "Not", "this term could not be read"),
        ("For n in 1 Module action A(n,) endModule endFor", "For |n", "k", "mend the block"),
        (
            "For v in minimum Parameters name Logic value v endParameters endFor",
            "|minimum",
            "A",
            "value",
        ),
        ('Import "c.bdi"', "|Coal", "Peat", r"`c\.bdi`"),
    ],
)
async def test_a_rename_that_would_change_the_meaning_is_refused(
    editor, more, marked, name, reason
):
    editor.save("c.bdi", "identity(bot).\nact(bot, Burn(Coal)) causes bel(bot, Warm).")
    editor.type("a.ebn", EVERY_FORM + more)
    with pytest.raises(JsonRpcException, match=reason):
        await editor.ask("rename", "a.ebn", marked, new_name=name)
