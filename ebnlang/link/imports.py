"""Follows imports, depth first, reading each file once through the reader that is passed in."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ebnlang.source import limits
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.decoding import TooLargeError
from ebnlang.source.diagnostic import CompileError, Diagnostic, Label, error
from ebnlang.source.errors import UserError
from ebnlang.source.limits import Budget, past_limit
from ebnlang.source.names import fold, nearest
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.front_ends import Draft, draft, is_compiled
from ebnlang.syntax.tree import Import, Tree

# Gives the text of a file, or raises UserError or OSError.
Reader = Callable[[Path], str]


@dataclass(frozen=True, eq=False)
class File:
    tree: Tree
    path: Path | None  # resolved; None for text that came from no file
    index: int  # in declaration order
    covered: int  # a bit for its own index, and for that of every file below it

    def covers(self, other: "File") -> bool:
        """Whether this is the other file, or imports it at any depth."""
        return bool(self.covered >> other.index & 1)


def resolved(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # no file can have this name, as reading it will say
        return path


class Imports:
    """A root file, and all that it imports. Each visit returns its file's `covered` bits."""

    def __init__(self, root: Source, path: Path | None, read: Reader) -> None:
        self.files: list[File] = []  # imports first, and the root last; none if past a limit
        self.paths: list[Path] = []  # also those that could not be read
        self.targets: dict[Span, Path] = {}  # by the span of each import
        self.diagnostics: list[Diagnostic] = []
        self._drafts: list[tuple[Draft, Path | None, int]] = []
        self._read = read
        self._budget = Budget()
        self._covered: dict[Path | None, int] = {}
        self._open: list[tuple[Path | None, Import]] = []  # files, and the import each is at
        try:
            self._visit(root, resolved(path) if path else None)
        except CompileError as refusal:
            self.diagnostics += refusal.diagnostics
        else:
            for index, (drafted, file_path, covered) in enumerate(self._drafts):
                self.files.append(File(drafted.finish(), file_path, index, covered))
            self._drafts.clear()  # their tokens take more memory than the trees

    def _visit(self, source: Source, path: Path | None) -> int:
        if path and not self._open:
            self.paths.append(path)
        size = len(source.text.encode(errors="replace"))
        self._budget.spend(limits.SOURCE_BYTES, size, self._place_of(source))
        drafted = draft(source, self._budget)
        covered = 0
        for wanted in drafted.imports:
            self._open.append((path, wanted))
            covered |= self._follow(wanted, path)
            self._open.pop()
        covered |= 1 << len(self._drafts)
        self._drafts.append((drafted, path, covered))
        self._covered[path] = covered
        return covered

    def _place_of(self, source: Source) -> Span:
        return self._open[-1][1].span if self._open else Span(source, 0, 0)

    def _follow(self, wanted: Import, importer: Path | None) -> int:
        shown = self._bundled(wanted) if wanted.bundled else self._beside(wanted, importer)
        if shown is None:
            return 0
        path = self.targets[wanted.span] = resolved(shown)
        if path in self._covered:
            return self._covered[path]
        if any(path == opened for opened, _ in self._open):
            self._report_cycle(wanted, path)
            return 0
        if len(self._open) > limits.IMPORT_DEPTH.most:
            raise CompileError([past_limit(limits.IMPORT_DEPTH, wanted.span)])
        if is_compiled(path):
            self._refuse(wanted, f"{quote(shown.name)} is compiled", "import its source instead")
            return 0
        self.paths.append(path)
        try:
            if path.exists() and not path.is_file():  # reading a pipe could wait for ever
                raise UserError(f"cannot read {shown}: it is not a file")
            text = self._read(path)
        except TooLargeError:
            raise CompileError([past_limit(limits.SOURCE_BYTES, wanted.span)]) from None
        except (UserError, OSError) as failure:
            message = str(failure).replace(str(path), str(shown))
            self._refuse(wanted, message, *_nearest_file(wanted, path))
            self._covered[path] = 0
            return 0
        return self._visit(Source(str(shown), text), path)

    def _bundled(self, wanted: Import) -> Path | None:
        known = bundled_networks()
        path = known.get(fold(wanted.target))
        if path is None:
            meant = nearest(wanted.target, known)
            own = f'a file of your own goes in quotes, as in `Import "{wanted.target}.ebn"`'
            hint = f"did you mean `{meant}`?" if meant else own
            self._refuse(wanted, f"no bundled file is called {quote(wanted.target)}", hint, meant)
        return path

    def _beside(self, wanted: Import, importer: Path | None) -> Path | None:
        """The path to show: as short as the importer's own, where that is the same file."""
        target = Path(wanted.target)
        if target.is_absolute():
            return target
        if importer is None:
            message = "this text is in no file, so a relative path has nowhere to start"
            self._refuse(wanted, message, "load it from a file, or give an absolute path")
            return None
        path = resolved(importer.parent / target)
        short = Path(os.path.normpath(Path(wanted.span.source.path).parent / target))
        return short if resolved(short) == path else path

    def _refuse(self, wanted: Import, message: str, hint: str, mend: str | None = None) -> None:
        found = error("undefined-import", message, wanted.span, hint=hint, replacement=mend)
        self.diagnostics.append(found)

    def _report_cycle(self, wanted: Import, path: Path) -> None:
        start = [opened for opened, _ in self._open].index(path)
        steps = [step for _, step in self._open[start:]]
        names = [Path(step.span.source.path).name for step in steps]
        message = f"{quote(names[0])} imports itself"
        message += f", by way of {quoted_listing(names[1:])}" if names[1:] else ""
        labels = [Label(step.span, "the cycle passes through here") for step in steps[:-1]]
        hint = "move what they share into a file that imports neither"
        hint = hint if labels else "delete this import"
        self.diagnostics.append(error("import-cycle", message, wanted.span, *labels, hint=hint))


def _nearest_file(wanted: Import, path: Path) -> tuple[str, str | None]:
    if path.stem in bundled_networks():
        return f"a bundled file is named without quotes: `Import {path.stem}`", path.stem
    try:
        meant = nearest(path.name, [other.name for other in path.parent.glob("*.ebn")])
    except (OSError, ValueError):
        meant = None
    if meant is None or meant == path.name:
        return "an import is a text file, and its path starts at the file that imports it", None
    mended = f'"{wanted.target.removesuffix(path.name)}{meant}"'
    return f"did you mean {mended}?", mended
