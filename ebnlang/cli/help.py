"""The help pages: commands grouped as the manual is, and flags as they are typed."""

import inspect
from collections.abc import Iterable
from enum import Enum
from typing import Any

from typer.core import TyperCommand, TyperGroup

GROUPS = {
    "The language": ("new", "lint", "explain", "test", "check", "graph", "fmt", "compile", "lsp"),
    "Your own game": ("run", "view", "tournament", "tune", "learn", "export", "serve"),
    "The shooter": ("run", "arena", "map"),
    "The papers": ("compare", "score"),
}
COMMANDS = tuple(dict.fromkeys(name for names in GROUPS.values() for name in names))
_EXAMPLE = "Example: "


class Overview(TyperGroup):
    """`ebn --help`."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        sections = {
            heading: [(name.ljust(width), _paragraphs(self.commands[name])[0]) for name in names]
            for heading, names in GROUPS.items()
        }
        _write_page(self, ctx, formatter, sections)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["COMMAND ..."]


class Command(TyperCommand):
    """`ebn COMMAND --help`."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [(each.metavar, each.help) for each in _of_kind("argument", self.params)]
        _write_page(self, ctx, formatter, {"Arguments": arguments})

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = _of_kind("argument", self.params)
        return [
            *(each.metavar if each.required else f"[{each.metavar}]" for each in arguments),
            *(_as_typed(each, 1) for each in _of_kind("option", self.params) if each.required),
            *["[OPTIONS]"] * (len(self.params) > len(arguments)),
        ]


def _write_page(
    command: Any, ctx: Any, formatter: Any, sections: dict[str, list[tuple[str, str]]]
) -> None:
    command.format_usage(ctx, formatter)
    *description, example = _paragraphs(command)
    for paragraph in description:
        formatter.write_paragraph()
        formatter.write_text(paragraph)
    options = [(_as_typed(each), _description(each)) for each in _of_kind("option", command.params)]
    for heading, rows in (sections | {"Options": [*options, ("--help", "Show this.")]}).items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)
    with formatter.section("Example"):
        formatter.write(f"  {example.removeprefix(_EXAMPLE)}\n")  # unwrapped, so that it pastes


def _paragraphs(command: Any) -> list[str]:
    return [" ".join(each.split()) for each in inspect.cleandoc(command.help).split("\n\n")]


def _of_kind(kind: str, parameters: Iterable[Any]) -> list[Any]:
    return [each for each in parameters if each.param_type_name == kind]


def _as_typed(option: Any, spellings: int | None = None) -> str:
    names = ", ".join(sorted(option.opts, key=len)[:spellings])
    if isinstance(option.default, Enum):
        return f"{names} {'|'.join(choice.value for choice in type(option.default))}"
    return names if option.is_flag else f"{names} {option.metavar}"


def _description(option: Any) -> str:
    default = option.show_default if isinstance(option.show_default, str) else option.default
    words = option.help + " May repeat." * option.multiple
    if default is not None and not option.is_flag:
        words += f" Default: {str(default).removesuffix('.0')}."
    return str(words)
