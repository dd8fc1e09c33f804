"""What a search found."""

from collections.abc import Iterable
from dataclasses import dataclass

from ebnlang.engine.explain.records import Explanation
from ebnlang.link.network import Goal, Module
from ebnlang.source.diagnostic import Label
from ebnlang.source.span import Span

# Of one code. Each is shrunk and explained, and nobody reads further.
MOST_FINDINGS = 50
MOST_EXPLAINED = 3  # modules, or places in the source, for one finding


@dataclass(frozen=True)
class Finding:
    code: str
    name: str  # of the rule, module or goal
    message: str
    span: Span | None
    explanations: tuple[Explanation, ...] = ()
    scenario: str | None = None  # one that fails
    hint: str | None = None
    labels: tuple[Label, ...] = ()


def family_of(part: Module | Goal) -> str:
    """A family is reported once. A part that no For made is a family of its own."""
    return part.family or part.name


def labels(parts: Iterable[tuple[Span | None, str]]) -> tuple[Label, ...]:
    return tuple(Label(span, words) for span, words in parts if span)[:MOST_EXPLAINED]
