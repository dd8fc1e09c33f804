"""An error or warning as data, to be rendered late for a terminal, JSON or an editor."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ebnlang.source.errors import UserError
from ebnlang.source.span import Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Label(NamedTuple):
    """Another place that is involved, and how."""

    span: Span
    message: str


@dataclass(frozen=True)
class Diagnostic:
    code: str
    severity: Severity
    message: str
    span: Span
    labels: tuple[Label, ...] = ()
    hint: str | None = None
    replacement: str | None = None  # text that mends the span, for an editor's quick fix

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.position[0]

    @property
    def column(self) -> int:
        return self.span.position[1]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}"
        return f"{place}: {self.severity}[{self.code}]: {self.message}"


class CompileError(UserError):
    """A network could not be loaded. `diagnostics` holds every reason."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(
    code: str,
    message: str,
    span: Span,
    *labels: Label,
    hint: str | None = None,
    replacement: str | None = None,
) -> Diagnostic:
    return Diagnostic(code, Severity.ERROR, message, span, labels, hint, replacement)


def warning(
    code: str,
    message: str,
    span: Span,
    *labels: Label,
    hint: str | None = None,
    replacement: str | None = None,
) -> Diagnostic:
    return Diagnostic(code, Severity.WARNING, message, span, labels, hint, replacement)


def errors_among(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [found for found in diagnostics if found.severity is Severity.ERROR]
