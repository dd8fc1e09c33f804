import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

AGENT = """identity(bot).
des(bot, At(Home), [0.8]) if bel(bot, LowHealth).
act(bot, Go(Home)) causes bel(bot, At(Home)) if bel(bot, Awake).
act(bot, Rise) causes bel(bot, Awake).
"""


async def fixed(editor, text, code):
    editor.type("a.bdi", text)
    [found] = await editor.problems("a.bdi", code)
    context = types.CodeActionContext([found])
    fix, *_ = await editor.ask("codeAction", "a.bdi", range=found.range, context=context)
    return editor.applied(fix.edit)["a.bdi"]


async def test_fixes_are_written_in_its_own_syntax(editor):
    slip = AGENT.replace("Go(", "Explor(")
    assert await fixed(editor, slip, "unknown-action") == slip.replace("Explor", "Explore")
    slip = AGENT + "act(bot, Fly) causes bel(bot, Awake), bel(bot, At(Hoem)).\n"
    assert await fixed(editor, slip, "similar-name") == slip.replace("Hoem", "Home")
    allowed = await fixed(editor, AGENT + "bel(bot, Tall).\n", "idle-belief")
    assert allowed == AGENT + "% allow: idle-belief\nbel(bot, Tall).\n"
    editor.type("a.bdi", allowed)
    await editor.problems("a.bdi")


async def test_only_what_is_written_is_shown(editor):
    editor.type("a.bdi", AGENT)
    symbols = await editor.ask("documentSymbol", "a.bdi")
    assert [each.name for each in symbols] == ["At(Home)", "Go(Home)", "Rise"]
    assert await editor.ask("hover", "a.bdi", "|identity") is None
    hover = await editor.ask("hover", "a.bdi", "G|o(")
    assert "excites: `Rise`" in hover.contents.value
    [sensor] = await editor.ask("definition", "a.bdi", "|LowHealth")
    assert sensor.uri.endswith("/senses.ebn")
    assert "At(Home)" in [each.label for each in await editor.ask("completion", "a.bdi", "|Awake")]


async def test_it_is_neither_formatted_nor_renamed_in(editor):
    editor.type("a.bdi", AGENT + "bel(bot, Tall).")
    editor.type("b.ebn", 'Import "a.bdi" Scenario name S given Awake 1 Tall 1 after 1 endScenario')
    assert not await editor.ask("formatting", "a.bdi", options=types.FormattingOptions(2, True))
    for name, marked in ("a.bdi", "|Rise"), ("b.ebn", "|Awake"), ("b.ebn", "|Tall"):
        with pytest.raises(JsonRpcException, match=r"a\.bdi"):
            await editor.ask("rename", name, marked, new_name="Up")
