"""`veteran` and `champion` under each spreading, against their rule-based controls.

    python -m benchmarks.spreadings --matches 400

The planned agent is the bundled file with that one parameter added: nothing was tuned for it. Both
spreadings play the same one-minute duels, on all the bundled levels, with the spawns swapped.
"""

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.schedule import Side
from ebnlang.shooter.match.lab_game import shooter_setup

CONTROLS = {"veteran": "reactive", "champion": "reactive-champion"}
SECONDS = 60


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--matches", type=int, default=400, help="of each pair")
    parser.add_argument("--seed", type=int, default=20_000)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    if asked.matches <= 0:
        parser.error("--matches must be more than 0")
    setup = shooter_setup(seconds=SECONDS, seed=asked.seed)
    print_head("Network", "Spreading", "Against", "Won, drawn, lost", "Lead in score (95%)")
    for name, control in CONTROLS.items():
        for spreading in "local", "planned":
            text = f"Import {name} Parameters name Spreading value {spreading} endParameters"
            pair = Side.of(ebnlang.loads(text)), Side.of(ebnlang.load(control))
            [series] = play_pairs([pair], setup, asked.matches, RunOptions(asked.workers))
            record = f"{series.wins}, {series.draws}, {series.losses}"
            print_row(f"`{name}`", f"`{spreading}`", f"`{control}`", record, series.difference())


if __name__ == "__main__":
    run(main)
