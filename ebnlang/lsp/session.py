"""One editor's session: its documents, and the diagnostics that it has been sent."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.diagnostics import problems, shown
from ebnlang.lsp.documents import Documents
from ebnlang.lsp.positions import Positions
from ebnlang.lsp.project import Project

_PAUSE = 0.1  # seconds without a key press, after which the files are checked


class Session(LanguageServer):
    def __init__(self, standard: Vocabulary) -> None:
        # Whole texts, because pygls would misplace a partial change after a form feed or U+2028.
        super().__init__("ebn", version("ebnlang"), types.TextDocumentSyncKind.Full)
        self.documents = Documents()
        self.project = Project(self.documents, standard)
        self.was_shut_down = False
        self._pending: asyncio.TimerHandle | None = None
        self._sent: dict[str, types.PublishDiagnosticsParams] = {}

    def positions(self) -> Positions:
        return Positions(self.documents, self.workspace.position_codec)

    def can(self, capability: str) -> Any:
        """The editor's capability at a dotted path, or None."""
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = found and getattr(found, name)
        return found

    def search_workspace(self) -> None:
        uris = [folder.uri for folder in self.workspace.folders.values()]
        paths = map(to_fs_path, uris or filter(None, [self.workspace.root_uri]))
        self.project.search([Path(path) for path in paths if path])

    def check_soon(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_PAUSE, self._publish)

    def _publish(self) -> None:
        if self.was_shut_down:
            return
        found, positions = problems(self.project), self.positions()
        buffers = self.documents.buffers
        current = {}
        for key in {*found, *buffers}:
            uri = self.documents.uri(key)
            diagnostics = [shown(problem, positions) for problem in found.get(key, ())]
            number = buffers[key].version if key in buffers else None
            current[uri] = types.PublishDiagnosticsParams(uri, diagnostics, number)
        # These go first: an editor may know two spellings of a URI as one file.
        for uri in self._sent.keys() - current.keys():
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, message in current.items():
            if message != self._sent.get(uri):
                self.text_document_publish_diagnostics(message)
        self._sent = current
