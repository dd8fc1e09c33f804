"""Quick fixes: the spelling that was meant, and the comment that allows a warning."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ebnlang.source.diagnostic import Diagnostic, Severity
from ebnlang.source.names import functor
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.tree import Tree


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
    if text is not None:
        title = f"Change to {quote(text)}" if text else f"Delete {quote(found.span.text)}"
        yield Fix(title, found.span, text, mends=True)
    can_be_allowed = found.severity is Severity.WARNING and found.code not in ("", "bad-allow")
    if can_be_allowed and tree:
        yield from _allowance(found, tree, "#" if in_ebn else "%")


def _allowance(found: Diagnostic, tree: Tree, mark: str) -> Iterator[Fix]:
    source = tree.source
    for block in tree.blocks:
        start = block.span.start
        if start <= found.span.start < block.span.end:
            indent = source.text[source.line_start(block.span.position[0]) : start]
            if not indent.strip():  # else the comment would belong to the block before
                comment = f"{mark} allow: {found.code}{line_end(source.text)}{indent}"
                title = f"Allow `{found.code}` in this block"
                yield Fix(title, Span(source, start, start), comment, mends=False)
            return


def line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
