"""The answer to each request about a document, in the protocol's terms."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types

from ebnlang.lsp import navigation, renaming
from ebnlang.lsp.completion import completions
from ebnlang.lsp.diagnostics import problems, shown
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.fixes import fixes, layout_edit
from ebnlang.lsp.hover import describe, describe_variable, summary
from ebnlang.lsp.mentions import Mention
from ebnlang.lsp.offers import Offer
from ebnlang.lsp.outline import flattened, outline
from ebnlang.lsp.session import Session
from ebnlang.lsp.variables import VariableAt, variable_at
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import Kind

_Item = types.CompletionItemKind
_ITEM_KINDS = {
    "keyword": _Item.Keyword,
    "block": _Item.Keyword,
    "file": _Item.File,
    "folder": _Item.Folder,
    "action": _Item.Function,
    "module": _Item.Function,
    "parameter": _Item.Property,
    "value": _Item.EnumMember,
    "argument": _Item.Constant,
    "operator": _Item.Operator,
}
_SKELETONS: dict[str, str] = {
    Kind.MODULE: "\n\tprecondition $1\n\taction $2\n\teffects $3\n",
    Kind.GOAL: " condition $1 strength ${2:1} ",
    Kind.RESOURCE: " name $1 amount ${2:1} ",
    Kind.SENSOR: " name $1 input $2 trueAt $3 falseAt $4 ",
    Kind.MOOD: "\n\tname $1\n\twhen $2\n\tset $3\n",
    Kind.PARAMETERS: "\n\tname $1 value $2\n",
    Kind.SCENARIO: "\n\tname $1\n\tgiven $2 after ${3:1} expect $4\n",
    Kind.RULE: "\n\tname $1\n\twhen $2\n\texpect $3 within ${4:1}\n",
    "For": " ${1:slot} in ${2:1 to 8}\n\t$0\n",
}


class Requests:
    """For one request. Each public method takes the parameters of the request it is named for."""

    def __init__(self, session: Session, key: Path) -> None:
        self._session, self._key = session, key
        self._project, self._positions = session.project, session.positions()
        self._linked = session.project.report(key).linked
        self._tree = self._linked.trees[-1] if self._linked.trees else None

    def completion(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        if self._tree is None:
            return []
        networks = [each.linked for each in self._project.reports([self._key]).values()]
        standard = self._project.vocabulary(networks)
        typed, offers = completions(networks, standard, self._offset(params.position))
        place = self._positions.range(typed)
        return [self._item(offer, place) for offer in offers]

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        if imported := navigation.import_at(self._linked, self._offset(params.position)):
            span, path = imported[0], key_of(imported[1])
            network = self._project.report(path).linked.partial
            text = f"file {quote(path.name)}" + (f": {summary(network)}" if network else "")
        elif at := self._variable(params.position):
            span, text = at.span, describe_variable(at.variable)
            if (name := self._name(params.position)) and name.span == span:
                text += f"\n\n{describe(self._project, self._key, name)}"
        elif name := self._name(params.position):
            span, text = name.span, describe(self._project, self._key, name)
        else:
            return None
        formats = self._session.can("text_document.hover.content_format") or ()
        markdown, plain = types.MarkupKind.Markdown, types.MarkupKind.PlainText
        content = types.MarkupContent(markdown if markdown in formats else plain, text)
        return types.Hover(content, self._positions.range(span))

    def definition(self, params: types.DefinitionParams) -> list[types.Location] | None:
        if imported := navigation.import_at(self._linked, self._offset(params.position)):
            return [self._positions.location(Span(imported[1], 0, 0))]
        if at := self._variable(params.position):
            return [self._positions.location(at.variable.word.span)]
        if name := self._name(params.position):
            spans = navigation.definitions(self._project, self._key, name)
            return list(map(self._positions.location, spans))
        return None

    def references(self, params: types.ReferenceParams) -> list[types.Location] | None:
        self._session.search_workspace()  # not every editor tells us of new files
        if (mentions := self._mentions(params.position)) is None:
            return None
        return [
            self._positions.location(each.word.span)
            for each in mentions
            if params.context.include_declaration or not each.declares
        ]

    def document_highlight(
        self, params: types.DocumentHighlightParams
    ) -> list[types.DocumentHighlight]:
        kinds = types.DocumentHighlightKind
        return [
            types.DocumentHighlight(
                self._positions.range(each.word.span), kinds.Write if each.declares else kinds.Read
            )
            for each in self._mentions(params.position) or ()
            if self._positions.uri(each.word.span) == self._session.documents.uri(self._key)
        ]

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.Range | None:
        target = self._renamable(params.position)
        return self._positions.range(target.word.span) if target else None

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (target := self._renamable(params.position)):
            return None
        return self._positions.workspace_edit(renaming.rename(target, params.new_name))

    def document_symbol(
        self, params: types.DocumentSymbolParams
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        symbols = outline(self._tree, self._positions) if self._tree else []
        if self._session.can("text_document.document_symbol.hierarchical_document_symbol_support"):
            return symbols
        return flattened(symbols, params.text_document.uri)

    def formatting(self, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        edit = layout_edit(self._linked)
        return [self._positions.edit(*edit)] if edit else None

    def code_action(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """For anything on the lines asked about, so the cursor need not be on the word."""
        kind, only = types.CodeActionKind.QuickFix, params.context.only
        if only and kind not in only:
            return []
        first, last = params.range.start.line + 1, params.range.end.line + 1
        return [
            types.CodeAction(
                fix.title,
                kind,
                diagnostics=[shown(problem, self._positions)],
                is_preferred=fix.mends,
                edit=self._positions.workspace_edit({fix.span: fix.text}),
            )
            for problem in problems(self._project).get(self._key, ())
            if first <= problem.found.line <= last
            for fix in fixes(problem.found, self._tree)
        ]

    def _offset(self, position: types.Position) -> int:
        return self._positions.offset(self._linked.source, position)

    def _name(self, position: types.Position) -> navigation.Name | None:
        return navigation.name_at(self._tree, self._offset(position)) if self._tree else None

    def _variable(self, position: types.Position) -> VariableAt | None:
        return variable_at(self._tree, self._offset(position)) if self._tree else None

    def _mentions(self, position: types.Position) -> list[Mention] | None:
        if self._tree is None:
            return None
        return navigation.references(self._project, self._key, self._tree, self._offset(position))

    def _renamable(self, position: types.Position) -> renaming.Target | None:
        if self._tree is None:
            return None
        self._session.search_workspace()
        return renaming.renamable(self._project, self._key, self._tree, self._offset(position))

    def _item(self, offer: Offer, place: types.Range) -> types.CompletionItem:
        text, kind = offer
        item = types.CompletionItem(
            text,
            kind=_ITEM_KINDS.get(kind, _Item.Variable),
            detail=kind,
            filter_text=text.strip('"'),
        )
        snippets = "text_document.completion.completion_item.snippet_support"
        if kind == "block" and self._session.can(snippets):
            text = f"{text}{_SKELETONS[text]}end{text}"
            item.insert_text_format = types.InsertTextFormat.Snippet
        item.text_edit = types.TextEdit(place, text)
        return item


Handler = Callable[[Requests, Any], object]
