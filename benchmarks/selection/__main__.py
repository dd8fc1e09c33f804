"""How fast, how small and how soon the engine selects, against its targets.

    python -m benchmarks.selection                 every part, in a few minutes
    python -m benchmarks.selection speed threads   only these

speed     cycles a second on one core, in ticks of a py_trees tree that is timed in the same run
threads   what a second core adds
scaling   the time of ten times the modules
memory    the bytes that a crowd keeps
vectors   how much of the kernels' arithmetic is in vector instructions
start     the time until `ebn run` plays, with the kernels cached and without
shared    the round trip through `ebn serve --shared-memory`, from a game in C

Inputs are new in every cycle and made beforehand. speed and scaling count CPU time; threads,
start and shared count time on the clock, and want a quiet machine. Exits with 1 after a miss.
"""

from benchmarks import script
from benchmarks.selection import machine_code, processes, size, speed

PARTS = {
    "speed": speed.speed,
    "threads": speed.threads,
    "scaling": size.scaling,
    "memory": size.memory,
    "vectors": machine_code.vectors,
    "start": processes.start,
    "shared": processes.round_trips,
}


def main() -> int:
    parser = script.parser_for(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parts = parser.parse_args().parts or PARTS
    for unknown in set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown}")
    missed = False
    for part in parts:
        headings, rows = PARTS[part]()
        script.print_table(headings, rows)
        print()
        missed |= any(row[-1].endswith(script.verdict(False)) for row in rows)
    return int(missed)


script.run(main)
