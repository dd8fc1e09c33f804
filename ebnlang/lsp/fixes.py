"""Edits to offer: the spelling that was meant, the comment that allows a warning, the layout."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.lsp.variables import variables_at
from ebnlang.source.diagnostic import Diagnostic, Severity
from ebnlang.source.limits import Budget
from ebnlang.source.names import functor
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import quote
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.tree import Tree
from ebnlang.syntax.variables import uses_in


class Fix(NamedTuple):
    title: str
    span: Span
    text: str
    mends: bool  # and does not only silence


def fixes(found: Diagnostic, tree: Tree | None) -> Iterator[Fix]:
    text = found.replacement
    in_ebn = is_ebn(Path(found.file))
    if text and not in_ebn:
        # A term needs no quotes there, and a bare name must not take its arguments with it.
        text = text.strip('"').partition("#")[0]
        if text.isidentifier() and functor(found.span.text).strip().isidentifier():
            text += "".join(found.span.text.partition("(")[1:])
    if text is not None and not (tree and _brings_in_a_variable(found, text, tree)):
        title = f"Change to {quote(text)}" if text else f"Delete {quote(found.span.text)}"
        yield Fix(title, found.span, text, mends=True)
    can_be_allowed = found.severity is Severity.WARNING and found.code not in ("", "bad-allow")
    if can_be_allowed and tree:
        yield from _suppression(found, tree, "#" if in_ebn else "%")


def _brings_in_a_variable(found: Diagnostic, text: str, tree: Tree) -> bool:
    """A name from outside a For may be spelt as a variable is, and so mean something else in it."""
    if found.code in ("unknown-variable", "undefined-variable") or not tree.loop_at(found.span):
        return False
    spellings = {each.word.key: each.word.text for each in variables_at(tree, found.span)}
    scanned = scan(Source(found.file, text), Budget())
    return any(any(uses_in(token, spellings)) for block in scanned.blocks for token in block)


def _suppression(found: Diagnostic, tree: Tree, mark: str) -> Iterator[Fix]:
    source = tree.source
    for block in tree.written_blocks:
        start = block.span.start
        if start <= found.span.start < block.span.end:
            indent = source.text[source.line_start(block.span.position[0]) : start]
            if not indent.strip():  # else the comment would belong to the block before
                comment = f"{mark} allow: {found.code}{source.line_end}{indent}"
                title = f"Allow `{found.code}` in this block"
                yield Fix(title, Span(source, start, start), comment, mends=False)
            return


def layout_edit(linked: Linked) -> tuple[Span, str] | None:
    """One edit, of only the lines that change. As with `ebn fmt`, a file with an error is left."""
    source = linked.source
    if linked.network is None or not is_ebn(Path(source.path)):
        return None
    formatted = format_source(source).replace("\n", source.line_end)
    if formatted == source.text:
        return None
    old, new = source.text.splitlines(keepends=True), formatted.splitlines(keepends=True)
    head = _shared_start(old, new)
    tail = _shared_start(old[len(head) :][::-1], new[len(head) :][::-1])
    start, kept = sum(map(len, head)), sum(map(len, tail))
    return Span(source, start, len(source.text) - kept), formatted[start : len(formatted) - kept]


def _shared_start(old: list[str], new: list[str]) -> list[str]:
    pairs = zip(old, new, strict=False)
    return [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
