"""Formatting, as one edit that leaves alone the lines before and after those that change."""

from itertools import takewhile
from pathlib import Path

from ebnlang.link.linker import Linked
from ebnlang.lsp.fixes import line_end
from ebnlang.source.span import Span
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.front_ends import is_ebn


def layout_edit(linked: Linked) -> tuple[Span, str] | None:
    """As with `ebn fmt`, a file with an error is left as it is."""
    source = linked.source
    if linked.network is None or not is_ebn(Path(source.path)):
        return None
    formatted = format_source(source).replace("\n", line_end(source.text))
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
