"""An editor that declares no capabilities, and one that goes away."""

import pytest_lsp
from lsprotocol import types
from pytest_lsp import LanguageClient

from tests.lsp.editing import SERVER, Editor, start


@pytest_lsp.fixture(config=SERVER)
async def plain(lsp_client: LanguageClient, tmp_path):
    await start(lsp_client, tmp_path, capabilities=types.ClientCapabilities())
    yield
    await lsp_client.shutdown_session()
    assert lsp_client._server.returncode == 0


async def test_it_gets_nothing_that_it_did_not_ask_for(plain, tmp_path):
    editor = Editor(plain, tmp_path)
    editor.type("a.ebn", "Resource name Tail endResource\n")
    [symbol] = await editor.ask("documentSymbol", "a.ebn")
    assert editor.places([symbol.location]) == [("a.ebn", 0, "Resource name Tail endResource")]
    hover = await editor.ask("hover", "a.ebn", "|Tail")
    assert hover.contents.kind == types.MarkupKind.PlainText
    items = await editor.ask("completion", "a.ebn", "\n|")
    assert all(item.text_edit.new_text == item.label for item in items)
    assert await editor.ask("documentSymbol", "never-opened.ebn") is None
    assert not plain.registered


def test_the_server_ends_with_its_input(ebn):
    ended = ebn("lsp", input="")
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, "", "")
