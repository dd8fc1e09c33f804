import pytest_asyncio
import pytest_lsp
from pytest_lsp import LanguageClient

from tests.lsp.editing import SERVER, Editor, start


@pytest_lsp.fixture(config=SERVER, scope="session", loop_scope="session")
async def client(lsp_client: LanguageClient, request, tmp_path_factory):
    lsp_client.root = tmp_path_factory.mktemp("work space é")
    await start(lsp_client, lsp_client.root, getattr(request, "param", "utf-16"))
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, tmp_path):
    """In a folder of its own, within the workspace of a server that the tests share."""
    folder = client.root / tmp_path.name
    folder.mkdir()
    editor = Editor(client, folder)
    yield editor
    for uri in list(editor.texts):
        editor.close(uri)
    assert not client.messages, "the server reported a fault of its own"
