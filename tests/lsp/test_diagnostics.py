import pytest
from lsprotocol import types

from ebnlang import load
from ebnlang.engine.compiled import write_compiled
from ebnlang.source.bundled import bundled_networks

pytestmark = pytest.mark.asyncio(loop_scope="session")

BODY = "Resource name Hands endResource\n"
MAIN = 'Import "body.ebn"\nModule action Wave using Hands endModule\n'


async def fixes(editor, name, marked, only=None):
    here = editor.at(name, marked)
    context = types.CodeActionContext([], only)
    return await editor.ask("codeAction", name, range=types.Range(here, here), context=context)


async def test_a_mistake_comes_and_goes_as_it_is_typed(editor):
    editor.type("a.ebn", BODY + BODY)
    [found] = await editor.problems("a.ebn", "repeated-definition")
    assert found.severity == types.DiagnosticSeverity.Error
    assert "hint: to change it" in found.message
    assert editor.places([found.related_information[0].location]) == [("a.ebn", 0, "Hands")]
    editor.type("a.ebn", BODY)
    await editor.problems("a.ebn")


async def test_an_import_may_exist_only_in_the_editor(editor):
    editor.type("main.ebn", MAIN)
    await editor.problems("main.ebn", "undefined-import")
    editor.type("body.ebn", BODY)
    await editor.problems("main.ebn")
    editor.close("body.ebn")
    await editor.problems("main.ebn", "undefined-import")


async def test_an_unsaved_change_is_reported_in_closed_importers_until_it_is_dropped(editor):
    editor.save("body.ebn", BODY)
    editor.save("middle.ebn", 'Import "body.ebn"')
    editor.save("far/top.ebn", MAIN.replace("body", "../middle"))
    editor.type("body.ebn", "")
    await editor.problems("far/top.ebn", "undefined-resource")
    editor.close("body.ebn")
    await editor.problems("far/top.ebn")


async def test_an_error_in_an_import_shows_there_and_at_the_import(editor):
    editor.save("deep.ebn", "\nGoal strength 1 endGoal")
    editor.save("body.ebn", BODY + 'Import "deep.ebn"')
    editor.type("main.ebn", "Import senses\n" + MAIN)
    await editor.problems("deep.ebn", "missing-field")
    [found] = await editor.problems("main.ebn", None)
    assert editor.covered(editor.uri("main.ebn"), found.range) == '"body.ebn"'
    assert "1 error: deep.ebn:2" in found.message
    editor.save("deep.ebn", "", types.FileChangeType.Changed)
    await editor.problems("deep.ebn")
    await editor.problems("main.ebn")
    (editor.folder / "body.ebn").unlink()
    editor.notice("body.ebn", types.FileChangeType.Deleted)
    await editor.problems("main.ebn", "undefined-import")
    assert editor.client.registered[0].method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES


async def test_a_warning_that_only_an_importer_causes_names_it(editor):
    editor.type("body.ebn", BODY)
    editor.type(
        "main.ebn", 'Import "body.ebn" Goal condition A endGoal Module action X effects A endModule'
    )
    [found] = await editor.problems("body.ebn", "unused-resource")
    assert "as imported by `main.ebn`" in found.message


async def test_a_warning_caused_in_a_bundled_file_shows_at_its_import(editor):
    editor.type("a.ebn", "Import health\nOverride Resource name Legs amount 1 endResource")
    [found] = await editor.problems("a.ebn", None)
    assert found.severity == types.DiagnosticSeverity.Warning
    assert bundled_networks()["health"].as_uri() in {
        each.location.uri for each in found.related_information
    }


async def test_a_cycle_is_reported_in_both_files(editor):
    editor.type("a.ebn", 'Import "b.ebn"')
    editor.type("b.ebn", 'Import "a.ebn"')
    await editor.problems("a.ebn", None, "import-cycle")
    await editor.problems("b.ebn", "import-cycle", None)


async def test_a_document_in_no_file_is_checked(editor):
    editor.type("untitled:Untitled-1", "Import body\nModule action Wave using Hnds endModule")
    await editor.problems("untitled:Untitled-1", "undefined-resource")
    [fix] = await fixes(editor, "untitled:Untitled-1", "H|nds")
    assert list(fix.edit.changes) == ["untitled:Untitled-1"]


async def test_a_link_and_its_target_are_one_file(editor):
    editor.save("real/body.ebn", BODY)
    (editor.folder / "link").symlink_to("real")
    editor.type("real/main.ebn", MAIN)
    editor.type("link/body.ebn", "Oops")
    await editor.problems("link/body.ebn", "loose-text")
    await editor.problems("real/main.ebn", None, "undefined-resource")


async def test_a_compiled_network_is_checked_as_it_is_on_disk(editor):
    editor.save("a.ebn", "Goal condition A endGoal Module action X effects B endModule")
    write_compiled(load(editor.folder / "a.ebn"), editor.folder / "a.ebnc")
    editor.type("a.ebnc", "")
    await editor.problems("a.ebnc", "serves-no-goal", "unreachable-goal")
    editor.save("b.ebnc", "junk")
    editor.type("b.ebnc", "junk")
    await editor.problems("b.ebnc", "unreadable-file")


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (BODY + "Module action Wave using Hnds endModule", "Hnds", "Hands"),
        ("Import vetran", "vetran", "veteran"),
        ("Module action X efects A endModule", "efects", "effects"),
        ("Parameters name Inrtia value 0.1 endParameters", "Inrtia", "Inertia"),
        ("Import body Module action Explor endModule", "Explor", "Explore"),
    ],
)
async def test_a_quick_fix_mends_a_misspelling(editor, text, wrong, right):
    editor.type("a.ebn", text)
    fix, *_ = await fixes(editor, "a.ebn", f"|{wrong}")
    assert (fix.title, fix.is_preferred) == (f"Change to `{right}`", True)
    assert editor.applied(fix.edit) == {"a.ebn": text.replace(wrong, right)}
    assert not await fixes(editor, "a.ebn", f"|{wrong}", only=["source.organizeImports"])


async def test_a_quick_fix_allows_a_warning(editor):
    editor.type("a.ebn", "# Mine.\r\n  Goal condition Calm endGoal\r\n")
    await editor.problems("a.ebn", "unreachable-goal")
    assert not await fixes(editor, "a.ebn", "|# Mine")
    [fix] = await fixes(editor, "a.ebn", "|Goal")
    text = editor.applied(fix.edit)["a.ebn"]
    assert text == "# Mine.\r\n  # allow: unreachable-goal\r\n  Goal condition Calm endGoal\r\n"
    editor.type("a.ebn", text)
    await editor.problems("a.ebn")
