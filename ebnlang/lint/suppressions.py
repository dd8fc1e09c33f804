"""`# allow: code` comments, each of which silences a warning for one block."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator

from ebnlang.link.linker import Linked
from ebnlang.source.diagnostic import Diagnostic, Severity, warning
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import Kind
from ebnlang.syntax.tree import Block, Edit, Tree, naming_field

# After the first code, a word with no hyphen starts the writer's reason.
_COMMENT = re.compile(
    r"(?:#|//|%|/\*)\s*allow\s*:\s*([\w-]*+(?:[\s,]++\w++-[\w-]++)*+)", re.IGNORECASE
)
_CODE = re.compile(r"[\w-]+")


class Suppressions:
    """A comment belongs to the block that it is in or ends the line of, or else to the next.

    One on an edit also covers the definition, which may be in a file that is not the writer's.
    """

    def __init__(self, linked: Linked, codes: Collection[str]) -> None:
        self.warnings: list[Diagnostic] = []
        self._codes = codes
        self._allowed_everywhere = linked.compiled.allowed if linked.compiled else frozenset()
        self._trees = {tree.source: tree for tree in linked.trees}
        self._allowed: set[tuple[object, str]] = set()
        for tree in linked.trees:
            for comment in tree.comments:
                self._read(tree, comment)

    def silences(self, found: Diagnostic) -> bool:
        if found.code in self._allowed_everywhere:
            return True
        tree = self._trees.get(found.span.source)
        if found.severity is Severity.ERROR or not self._allowed or tree is None:
            return False
        block, _ = _blocks_around(tree, found.span)
        if block is None or found.span.start >= block.span.end:
            return False
        owners = [block.span] if isinstance(block, Edit) else [block.span, _part(block)]
        return any((owner, found.code) in self._allowed for owner in owners)

    def _read(self, tree: Tree, comment: Span) -> None:
        match = _COMMENT.match(tree.source.text, comment.start, comment.end)
        if match is None:
            return
        block = _block_of(tree, comment)
        spans = [
            comment._replace(start=code.start(), end=code.end())
            for code in _CODE.finditer(tree.source.text, *match.span(1))
        ]
        if not spans:
            self._report("this comment names no warning", comment, "write `# allow: CODE`")
        elif block is None and not tree.broken:
            self._report("no block follows this comment", comment, "put it above its block")
        for code in self._known(spans):
            if block:
                self._allowed.add((block.span, code))
                if isinstance(block, Edit) and (part := _part(block)):
                    self._allowed.add((part, code))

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


def _blocks_around(tree: Tree, span: Span) -> tuple[Block | None, Block | None]:
    """The last block to start at or before the span, and the next."""
    blocks = tree.written_blocks
    index = bisect_right(blocks, span.start, key=lambda block: block.span.start)
    return blocks[index - 1] if index else None, blocks[index] if index < len(blocks) else None


def _block_of(tree: Tree, comment: Span) -> Block | None:
    before, after = _blocks_around(tree, comment)
    if before and tree.source.position(before.span.end)[0] >= comment.position[0]:
        return before
    return after


def _part(block: Block) -> tuple[Kind, str] | None:
    naming = naming_field(block)
    return (block.kind, naming.entries[0].literal_key) if naming else None
