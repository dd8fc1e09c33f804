"""Diagnostics for a terminal: the message, the source underlined, the other places, a hint."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ebnlang.cli.console import err, show_lines
from ebnlang.source.diagnostic import Diagnostic, Label, Severity, errors_among
from ebnlang.source.span import Span
from ebnlang.source.wording import printable

MOST_SHOWN = 100  # nobody reads further, and the first would scroll away
WIDEST_EXCERPT = 100  # characters of one source line; a whole file may be on that line
_LEAD_IN = 30  # characters kept before the span, when a line is cut
_COLOURS = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow"}
_FRAME = "bold blue"


def show_diagnostics(diagnostics: Iterable[Diagnostic], console: Console = err) -> None:
    found = list(diagnostics)
    if len(found) > MOST_SHOWN:
        found = errors_among(found) + [d for d in found if d.severity is Severity.WARNING]
    lines = [line for diagnostic in found[:MOST_SHOWN] for line in render(diagnostic)]
    if len(found) > MOST_SHOWN:
        rest = f"... and {len(found) - MOST_SHOWN:,} more; `ebn lint --json` lists them all\n"
        lines.append(Text(rest, "dim"))
    show_lines(lines, console)


def render(diagnostic: Diagnostic) -> Iterator[Text]:
    colour = _COLOURS[diagnostic.severity]
    title = f"{diagnostic.severity}[{diagnostic.code}]"
    yield Text.assemble((title, colour), (f": {printable(diagnostic.message)}", "bold"))
    main = Label(diagnostic.span, "")
    labels = [main, *diagnostic.labels]
    margin = " " * max(len(str(label.span.position[0])) for label in labels)
    for source in dict.fromkeys(label.span.source for label in labels):
        here = [label for label in labels if label.span.source is source]
        line, column = here[0].span.position
        place = f"{source.path}:{line}:{column}" if source.text else source.path
        arrow = "-->" if here[0] is main else ":::"
        yield Text.assemble((f"{margin}{arrow} ", _FRAME), printable(place))
        if here[0].span.end > 0:  # an empty span at the start stands for the whole file
            yield Text(f"{margin} |", _FRAME)
            yield from _excerpts(here, main, margin, colour)
            yield Text(f"{margin} |", _FRAME)
    if diagnostic.hint:
        yield Text.assemble(
            (f"{margin} = ", _FRAME), ("hint: ", "bold"), printable(diagnostic.hint)
        )
    yield Text()


def _excerpts(labels: list[Label], main: Label, margin: str, colour: str) -> Iterator[Text]:
    last_line = None
    by_place = sorted(labels, key=lambda label: label.span.start)
    for line, on_line in groupby(by_place, lambda label: label.span.position[0]):
        if last_line is not None and line > last_line + 1:
            yield Text("...", _FRAME)
        last_line, shown = line, None
        for label in on_line:
            text, indent, width = _excerpt(label.span)
            if text != shown:
                yield Text.assemble((f"{line:>{len(margin)}} | ", _FRAME), text)
                shown = text
            mark, style = ("^", colour) if label is main else ("-", _FRAME)
            underline = f"{' ' * indent}{mark * width} {printable(label.message)}".rstrip()
            yield Text.assemble((f"{margin} | ", _FRAME), (underline, style))


def _excerpt(span: Span) -> tuple[str, int, int]:
    """The line to show, and how many cells lie before the span and within it."""
    line, column = span.position
    text, start = span.source.line_text(line).rstrip(), column - 1
    if len(text) > WIDEST_EXCERPT and start > _LEAD_IN + len("..."):
        text, start = "..." + text[start - _LEAD_IN :], _LEAD_IN + len("...")
    end = min(start + span.end - span.start, WIDEST_EXCERPT)
    if len(text) > WIDEST_EXCERPT:
        text = text[:WIDEST_EXCERPT] + "..."
    before, within, after = (
        printable(piece.replace("\t", "    "))
        for piece in (text[:start], text[start:end], text[end:])
    )
    return before + within + after, cell_len(before), max(1, cell_len(within))
