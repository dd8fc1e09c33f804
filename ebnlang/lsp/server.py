"""The language server: which message leads to what."""

import logging
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.documents import Buffer
from ebnlang.lsp.requests import Handler, Requests
from ebnlang.lsp.session import Session
from ebnlang.source.errors import UserError
from ebnlang.syntax.front_ends import FRONT_ENDS

_REQUESTS: dict[str, Handler] = {
    types.TEXT_DOCUMENT_COMPLETION: Requests.completion,
    types.TEXT_DOCUMENT_HOVER: Requests.hover,
    types.TEXT_DOCUMENT_DEFINITION: Requests.definition,
    types.TEXT_DOCUMENT_REFERENCES: Requests.references,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: Requests.document_highlight,
    types.TEXT_DOCUMENT_PREPARE_RENAME: Requests.prepare_rename,
    types.TEXT_DOCUMENT_RENAME: Requests.rename,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: Requests.document_symbol,
    types.TEXT_DOCUMENT_FORMATTING: Requests.formatting,
    types.TEXT_DOCUMENT_CODE_ACTION: Requests.code_action,
}
_OPTIONS = {
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=['"', "/", "("]),
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([types.CodeActionKind.QuickFix]),
}


class _RefusalError(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed.value


def serve(standard: Vocabulary) -> bool:
    """Until the editor leaves. Returns whether it asked for a shutdown first."""
    log = logging.StreamHandler()  # standard error, which editors keep as the server's log
    log.setLevel(logging.ERROR)
    log.addFilter(lambda record: not (record.exc_info and record.exc_info[0] is _RefusalError))
    logging.getLogger().addHandler(log)

    session = Session(standard)
    for method, handler in _REQUESTS.items():
        session.feature(method, _OPTIONS.get(method))(_handling(handler))
    session.feature(types.INITIALIZED)(_initialized)
    session.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    session.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    session.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    session.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    session.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_files_changed)
    session.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(_folders_changed)
    session.feature(types.SHUTDOWN)(_shut_down)
    session.start_io()
    return session.was_shut_down


# pygls passes the session to a first parameter that is called `ls`.
def _handling(handler: Handler) -> Callable[[Session, Any], object]:
    def handle(ls: Session, params: Any) -> object:
        key = ls.documents.key(params.text_document.uri)
        try:
            return handler(Requests(ls, key), params) if key else None
        except UserError as refusal:
            raise _RefusalError(str(refusal)) from None

    return handle


def _initialized(ls: Session, params: types.InitializedParams) -> None:
    ls.search_workspace()
    if ls.can("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(f"**/*{suffix}") for suffix in FRONT_ENDS]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = types.Registration("sources", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watch]))


def _opened(ls: Session, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    ls.documents.open(Buffer(document.uri, document.text, document.version), document.language_id)
    ls.check_soon()


def _changed(ls: Session, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    text = ls.workspace.get_text_document(uri).source
    ls.documents.change(Buffer(uri, text, params.text_document.version))
    ls.check_soon()


def _saved(ls: Session, params: types.DidSaveTextDocumentParams) -> None:
    ls.check_soon()


def _closed(ls: Session, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.close(params.text_document.uri)
    ls.check_soon()


def _files_changed(ls: Session, params: types.DidChangeWatchedFilesParams) -> None:
    if any(change.type == types.FileChangeType.Created for change in params.changes):
        ls.search_workspace()
    ls.check_soon()


def _folders_changed(ls: Session, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.search_workspace()
    ls.check_soon()


def _shut_down(ls: Session, params: None) -> None:
    ls.was_shut_down = True
