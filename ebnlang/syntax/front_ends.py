"""Which parser reads a file, by its suffix. Another language is one more line of FRONT_ENDS."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from ebnlang.source.limits import Budget
from ebnlang.source.span import Source
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.loops import nest_loops
from ebnlang.syntax.parser import parse_blocks
from ebnlang.syntax.tree import Import, Tree


class Draft(NamedTuple):
    """A file whose imports are known. The slow part waits until all files are within limits."""

    imports: Sequence[Import]
    finish: Callable[[], Tree]


def _draft_ebn(source: Source, budget: Budget) -> Draft:
    scanned = scan(source, budget)
    # Only a For can make a file cost more than its text, so the others' tokens can wait.
    items = nest_loops(scanned, budget) if "FOR" in scanned.types else None
    return Draft(scanned.imports, lambda: parse_blocks(scanned, items or scanned.blocks))


def _draft_bdi(source: Source, budget: Budget) -> Draft:
    from ebnlang.syntax.bdi.blocks import parse_bdi  # most runs never need it

    tree = parse_bdi(source, budget)
    return Draft(tree.imports, lambda: tree)


FRONT_ENDS: dict[str, Callable[[Source, Budget], Draft]] = {
    ".ebn": _draft_ebn,
    ".bdi": _draft_bdi,
}


def draft(source: Source, budget: Budget) -> Draft:
    """A file with a suffix that is not listed is read as .ebn."""
    return FRONT_ENDS.get(PurePath(source.path).suffix.lower(), _draft_ebn)(source, budget)


def is_source(path: PurePath) -> bool:
    return path.suffix.lower() in FRONT_ENDS


def is_compiled(path: PurePath) -> bool:
    return path.suffix.lower() == ".ebnc"


def is_ebn(path: PurePath) -> bool:
    """Whether the keywords, comments and layout of .ebn apply."""
    return path.suffix.lower() == ".ebn" or not (is_source(path) or is_compiled(path))


def sources_in(top: Path, searches: Callable[[str], bool] = lambda _: True) -> Iterator[Path]:
    """The source files there, and in the folders that `searches` accepts, but for hidden ones."""
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if name[0] != "." and searches(name))
        yield from filter(is_source, (Path(folder, n) for n in sorted(names) if n[0] != "."))
