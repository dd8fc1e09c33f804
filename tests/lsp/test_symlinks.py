"""A file keeps the path that the editor knows it by, whatever links lead to it."""

import pytest_lsp
from pytest_lsp import LanguageClient

from tests.lsp.editing import SERVER, Editor, start

LIBRARY = "Resource name Hands endResource"


def user_of(library):
    return f'Import "{library}" Module action Wave using Hands endModule'


@pytest_lsp.fixture(config=SERVER)
async def linked(lsp_client: LanguageClient, tmp_path):
    for name in "workspace", "outside", "shared":
        (tmp_path / f"real {name}").mkdir()
        (tmp_path / name).symlink_to(f"real {name}")
    (tmp_path / "workspace/parts").symlink_to("../real shared")
    await start(lsp_client, tmp_path / "workspace")
    yield
    await lsp_client.shutdown_session()


async def test_rename_edits_closed_files_by_the_editors_paths(linked, tmp_path):
    for folder, library in (
        ("workspace", "a.ebn"),
        ("outside", "a.ebn"),
        ("workspace", "parts/b.ebn"),
    ):
        editor = Editor(linked, tmp_path / folder)
        editor.save(library, LIBRARY)
        editor.save("closed.ebn", user_of(library))
        editor.type("open.ebn", user_of(library))
        edit = await editor.ask("rename", "open.ebn", "|Hands", new_name="Paws")
        assert set(edit.changes) == set(map(editor.uri, [library, "closed.ebn", "open.ebn"]))
        editor.close("open.ebn")
