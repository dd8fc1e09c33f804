"""`# allow: code` comments, each of which silences a warning or a finding for one block or For."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.source.diagnostic import Diagnostic, Severity, warning
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import Kind
from ebnlang.syntax.tree import Block, Definition, Edit, Tree, naming_field

# What `ebn check` finds. A comment allows these too, though no lint gives them.
CHECK_CODES = ("broken-rule", "never-wins", "dithers", "outranked", "stalls")
# After the first code, a word that has no hyphen and is none of those starts the writer's reason.
_COMMENT = re.compile(
    r"(?:#|//|%|/\*)\s*allow\s*:\s*"
    rf"([\w-]*+(?:[\s,]++(?:\w++-[\w-]++|(?:{'|'.join(CHECK_CODES)})\b))*+)",
    re.IGNORECASE,
)
_CODE = re.compile(r"[\w-]+")

_Part = tuple[Kind, str]


class Suppressions:
    """A comment belongs to the block that it is in or ends the line of, or else to the next.

    One on an edit also covers the definition, which may be in a file that is not the writer's.
    A warning does not say which round of a For it is from, so a comment covers them all.
    """

    def __init__(self, linked: Linked, codes: Collection[str]) -> None:
        self.warnings: list[Diagnostic] = []
        self._codes = {*codes, *CHECK_CODES}
        self._allowed_everywhere = linked.compiled.allowed if linked.compiled else frozenset()
        self._indexes = {tree.source: _BlockIndex(tree) for tree in linked.trees}
        self._commented: set[tuple[Span, str]] = set()
        self._allowed: set[tuple[Span, str]] = set()
        for tree in linked.trees:
            for comment in tree.comments:
                self._read(tree, comment)

    def silences(self, found: Diagnostic) -> bool:
        if found.code in self._allowed_everywhere:
            return True
        return found.severity is Severity.WARNING and self.allows(found.span, found.code)

    def allows(self, span: Span | None, code: str) -> bool:
        if span is None:
            return code in self._allowed_everywhere
        index = self._indexes.get(span.source) if self._allowed else None
        return index is not None and (index.block_at(span), code) in self._allowed

    def _read(self, tree: Tree, comment: Span) -> None:
        match = _COMMENT.match(tree.source.text, comment.start, comment.end)
        if match is None:
            return
        block = self._indexes[tree.source].owner_of(comment)
        spans = [
            comment._replace(start=code.start(), end=code.end())
            for code in _CODE.finditer(tree.source.text, *match.span(1))
        ]
        if not spans:
            self._report("this comment names no warning", comment, "write `# allow: CODE`")
        elif block is None and not tree.broken:
            self._report("no block follows this comment", comment, "put it above its block")
        for code in self._known(spans):
            if block and (block, code) not in self._commented:
                self._commented.add((block, code))
                self._allowed.update((each, code) for each in self._covered(block))

    def _covered(self, block: Span) -> Iterator[Span]:
        """It, all that stands in it, and the definitions that those edit."""
        index = self._indexes[block.source]
        for inner in index.within(block):
            yield inner
            for part in index.edited.get(inner, ()):
                yield from self._definitions.get(part, ())

    @cached_property
    def _definitions(self) -> dict[_Part | None, list[Span]]:
        found = defaultdict(list)
        for block in (each for index in self._indexes.values() for each in index.tree.blocks):
            if isinstance(block, Definition):
                found[_part(block)].append(block.span)
        return found

    def _known(self, spans: list[Span]) -> Iterator[str]:
        for span in spans:
            if fold(span.text) in self._codes:
                yield fold(span.text)
                continue
            suggests = len(self.warnings) < MOST_SEARCHES
            meant = nearest(span.text, self._codes) if suggests else None
            hint = (
                f"did you mean `{meant}`?"
                if meant
                else "only a warning can be allowed, by the code in its brackets"
            )
            self._report(f"no warning is called {quote(span.text)}", span, hint, meant)

    def _report(self, message: str, span: Span, hint: str, meant: str | None = None) -> None:
        self.warnings.append(warning("bad-allow", message, span, hint=hint, replacement=meant))


class _Piece(NamedTuple):
    """A block, or the head or the end of a For."""

    span: Span
    owner: Span  # of the whole block or For


class _BlockIndex:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    @cached_property
    def _pieces(self) -> list[_Piece]:
        pieces = [_Piece(block.span, block.span) for block in self.tree.written_blocks]
        for _, head, whole in self.tree.loops:
            pieces += [_Piece(head, whole), _Piece(whole._replace(start=whole.end - 1), whole)]
        return sorted(pieces, key=_start)

    @cached_property
    def edited(self) -> dict[Span, list[_Part]]:
        """What each edit names, in all its rounds."""
        found = defaultdict(list)
        for block in self.tree.blocks:
            if isinstance(block, Edit) and (part := _part(block)):
                found[block.span].append(part)
        return found

    def block_at(self, span: Span) -> Span | None:
        before, _ = self._around(span)
        return before.owner if before and span.start < before.span.end else None

    def owner_of(self, comment: Span) -> Span | None:
        before, after = self._around(comment)
        if before and self.tree.source.position(before.span.end)[0] >= comment.position[0]:
            return before.owner
        return after.owner if after else None

    def within(self, block: Span) -> set[Span]:
        start, end = (bisect_left(self._pieces, at, key=_start) for at in (block.start, block.end))
        return {piece.owner for piece in self._pieces[start:end]}

    def _around(self, span: Span) -> tuple[_Piece | None, _Piece | None]:
        """The last piece to start at or before the span, and the next."""
        pieces = self._pieces
        index = bisect_right(pieces, span.start, key=_start)
        return pieces[index - 1] if index else None, pieces[index] if index < len(pieces) else None


def _start(piece: _Piece) -> int:
    return piece.span.start


def _part(block: Block) -> _Part | None:
    naming = naming_field(block)
    return (block.kind, naming.entries[0].literal_key) if naming else None
