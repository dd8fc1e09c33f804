"""An editor for tests, which counts columns and applies edits by its own arithmetic."""

import asyncio
import re
import sys

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = ClientServerConfig([sys.executable, "-m", "ebnlang", "lsp"])
TIMEOUT_SECONDS = 120


async def start(client, root, encoding="utf-16", capabilities=None):
    capabilities = capabilities or client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    client.registered = []
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(
        lambda params: client.registered.extend(params.registrations)
    )
    folders = [types.WorkspaceFolder(root.as_uri(), "root")]
    result = await client.initialize_session(
        types.InitializeParams(capabilities, workspace_folders=folders)
    )
    assert result.capabilities.position_encoding == encoding
    client.encoding = encoding


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.texts = {}
        self._version = 0

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, uri):
        if uri in self.texts:
            return self.texts[uri]
        return (self.folder / to_fs_path(uri)).read_bytes().decode("utf-8-sig")

    def save(self, name, text, change=types.FileChangeType.Created):
        """As another program would."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        if change:
            self.notice(name, change)

    def notice(self, name, change):
        events = [types.FileEvent(self.uri(name), change)]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    def type(self, name, text):
        uri = self.uri(name)
        self._version += 1
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(self._version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            params = types.DidChangeTextDocumentParams(document, [change])
            self.client.text_document_did_change(params)
        else:
            item = types.TextDocumentItem(uri, "ebn", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    def close(self, name):
        del self.texts[self.uri(name)]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    async def problems(self, name, *codes):
        """Waits until the file has just these."""
        for _ in range(TIMEOUT_SECONDS * 50):
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and tuple(each.code for each in found) == codes:
                return found
            await asyncio.sleep(0.02)
        raise AssertionError(f"{name} has {found}")

    def at(self, name, marked):
        """The position of the `|` in a piece of the text."""
        text = self.text(self.uri(name))
        offset = text.index(marked.replace("|", "")) + marked.index("|")
        lines = re.split(r"\r\n|\r|\n", text[:offset])
        return types.Position(len(lines) - 1, self._units(lines[-1]))

    async def ask(self, method, name, marked=None, **more):
        params = types.METHOD_TO_TYPES[f"textDocument/{method}"][2]
        if marked:
            more["position"] = self.at(name, marked)
        request = params(text_document=self.document(name), **more)
        answer = self.client.protocol.send_request_async(f"textDocument/{method}", request)
        return await asyncio.wait_for(answer, TIMEOUT_SECONDS)

    def covered(self, uri, place):
        text = self.text(uri)
        return text[self._offset(text, place.start) : self._offset(text, place.end)]

    def places(self, locations):
        return sorted(
            (each.uri.rpartition("/")[2], each.range.start.line, self.covered(each.uri, each.range))
            for each in locations
        )

    def edited(self, uri, edits):
        text = self.text(uri)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = (self._offset(text, end) for end in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    def applied(self, edit):
        changes = edit.changes.items()
        return {uri.rpartition("/")[2]: self.edited(uri, edits) for uri, edits in changes}

    def _units(self, text):
        bits = int(self.client.encoding.removeprefix("utf-"))
        return len(text.encode("utf-8" if bits == 8 else f"utf-{bits}-le")) * 8 // bits

    def _offset(self, text, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        ends = range(start, len(text) + 1)
        return next(end for end in ends if self._units(text[start:end]) == position.character)
