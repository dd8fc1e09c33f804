"""How large a network may be. Each limit keeps a mistake from costing minutes or gigabytes."""

from collections import Counter
from typing import NamedTuple

from ebnlang.source.diagnostic import CompileError, Diagnostic, error
from ebnlang.source.span import Span


class Limit(NamedTuple):
    most: int
    what: str

    @property
    def refusal(self) -> str:
        return f"this is past the limit of {self.most:,} {self.what}"


# Reading takes time and memory in proportion to the text.
SOURCE_BYTES = Limit(8 * 2**20, "bytes (8 MiB) of source in all")
# All tokens are in memory at once. A network at the other limits has about a million.
WORDS = Limit(1_500_000, "words, numbers and marks")
LITERALS = Limit(200_000, "literals")
# A mind keeps one number for each pair of a module and a goal.
MODULES = Limit(20_000, "modules")
GOALS = Limit(256, "goals")
# A term within a term is copied at each level.
TERM_LENGTH = Limit(1_000, "characters in a term")
# Counting what a For expands to takes a step for each of its rounds.
FOR_ROUNDS = Limit(100_000, "rounds of `For`")
FOR_DEPTH = Limit(16, "`For` blocks, one within another")
# Imports are followed by recursion.
IMPORT_DEPTH = Limit(64, "imports, one within another")
# Half a day of play at 20 cycles a second, which a scenario gets through in seconds.
SCENARIO_CYCLES = Limit(1_000_000, "cycles in one step")
# Ten of the longest steps. Only running scenarios checks it, so a network past it still plays.
TEST_CYCLES = Limit(10_000_000, "cycles in all of a network's scenarios")
# A search plays thousands of histories that are longer than this.
RULE_CYCLES = Limit(1_000, "cycles in a rule's `within`")
# An .ebnc, packed or unpacked: several times what the largest source compiles to.
COMPILED_BYTES = Limit(64 * 2**20, "bytes (64 MiB) in a compiled network")
# A value takes 60 bytes or more once read, and next to none in a zip. A word gives about two.
COMPILED_VALUES = Limit(3_500_000, "strings, lists and objects in a compiled network")


class Budget:
    """How much of each limit the files read so far have used."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def left(self, limit: Limit) -> int:
        return limit.most - self._spent[limit]

    def spend(self, limit: Limit, amount: int, span: Span) -> None:
        self._spent[limit] += amount
        if self.left(limit) < 0:
            raise CompileError([past_limit(limit, span)])


def past_limit(limit: Limit, span: Span) -> Diagnostic:
    return error("too-large", limit.refusal, span, hint="split the work among smaller networks")
