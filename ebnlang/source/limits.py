"""How large a network may be. Each limit keeps a mistake from costing minutes or gigabytes."""

from typing import NamedTuple


class Limit(NamedTuple):
    most: int
    what: str

    @property
    def refusal(self) -> str:
        return f"this is past the limit of {self.most:,} {self.what}"


# Reading takes time and memory in proportion to the text.
SOURCE_BYTES = Limit(8 * 2**20, "bytes (8 MiB) of source in all")
# Each word is kept until all are read. The most modules and literals need about a million.
WORDS = Limit(1_500_000, "words, numbers and marks")
LITERALS = Limit(200_000, "literals")
# A mind keeps one number for each pair of a module and a goal.
MODULES = Limit(20_000, "modules")
GOALS = Limit(256, "goals")
# A term within a term is copied at each level.
TERM_LENGTH = Limit(1_000, "characters in a term")
# Imports are followed by recursion.
IMPORT_DEPTH = Limit(64, "imports, one within another")
# Half a day of play at 20 cycles a second, which a scenario gets through in seconds.
SCENARIO_CYCLES = Limit(1_000_000, "cycles in one step")
# An .ebnc, packed or unpacked: several times what the largest source compiles to.
COMPILED_BYTES = Limit(64 * 2**20, "bytes (64 MiB) in a compiled network")
