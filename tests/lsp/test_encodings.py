"""Every position, in each unit that an editor may count in."""

import pytest
import pytest_asyncio
from lsprotocol import types

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.parametrize("client", ["utf-8", "utf-16", "utf-32"], indirect=True),
]

# Two, three and four bytes a letter; and breaks that Python ends a line at, but editors do not.
LIBRARY = (
    "# 😀\u2028\x0c\x85\r\nResource name 𠮷野 endResource Resource name Hände𐐀 endResource\r\n"
)
MAIN = 'Import "körper.ebn" # \u2028\rModule action 𠮷Gruß using 𠮷野 Hände𐐀 endModule'


@pytest_asyncio.fixture(loop_scope="session")
async def files(editor):
    editor.save("körper.ebn", "\ufeff" + LIBRARY)
    return editor


async def test_a_diagnostic_and_its_fix(files):
    files.type("a.ebn", MAIN.replace("Hände", "Hänte"))
    [found] = await files.problems("a.ebn", "undefined-resource")
    assert files.covered(files.uri("a.ebn"), found.range) == "Hänte𐐀"
    context = types.CodeActionContext([found])
    [fix] = await files.ask("codeAction", "a.ebn", range=found.range, context=context)
    assert files.applied(fix.edit) == {"a.ebn": MAIN}


async def test_navigation(files):
    files.type("a.ebn", MAIN)
    for marked, name in ("|Hände", "Hände𐐀"), ("Hände𐐀|", "Hände𐐀"), ("𠮷野| ", "𠮷野"):
        [target] = await files.ask("definition", "a.ebn", marked)
        assert files.places([target]) == [("k%C3%B6rper.ebn", 1, name)]
        hover = await files.ask("hover", "a.ebn", marked)
        assert files.covered(files.uri("a.ebn"), hover.range) == name
    _, module = await files.ask("documentSymbol", "a.ebn")
    assert files.covered(files.uri("a.ebn"), module.selection_range) == "𠮷Gruß"


async def test_edits(files):
    files.type("a.ebn", MAIN)
    edit = await files.ask("rename", "a.ebn", "Hä|nde", new_name="𐐔手")
    assert files.applied(edit) == {
        "a.ebn": MAIN.replace("Hände𐐀", "𐐔手"),
        "k%C3%B6rper.ebn": LIBRARY.replace("Hände𐐀", "𐐔手"),
    }
    formatted = files.edited(
        files.uri("a.ebn"),
        await files.ask("formatting", "a.ebn", options=types.FormattingOptions(2, True)),
    )
    assert formatted.endswith("  using 𠮷野 Hände𐐀\nendModule\n")
    files.type("a.ebn", MAIN.replace("Hände𐐀", "Hä"))
    items = await files.ask("completion", "a.ebn", "Hä| ")
    [item] = [item for item in items if item.label == "Hände𐐀"]
    assert files.edited(files.uri("a.ebn"), [item.text_edit]) == MAIN
