"""What every benchmark shares: its help, its Markdown table and its way of ending."""

import argparse
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ebnlang.source.errors import UserError

if TYPE_CHECKING:
    from resource import struct_rusage

EBN = sys.executable, "-m", "ebnlang"


def parser_for(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def print_head(*headings: str) -> None:
    print_row(*headings)
    print("|---" * len(headings) + "|")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    print_head(*headings)
    for row in rows:
        print_row(*row)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def at_least(value: float, limit: float) -> str:
    return f"at least {limit:g}: {verdict(value >= limit)}"


def at_most(value: float, limit: float) -> str:
    return f"at most {limit:g}: {verdict(value <= limit)}"


def peak_megabytes(usage: "struct_rusage") -> float:
    """macOS counts in bytes, and Linux in kilobytes."""
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run(main: Callable[[], int | None]) -> None:
    """Exit with what `main` returns: 1 where a target was missed."""
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(f"error: {error}")
