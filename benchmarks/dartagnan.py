"""The D'Artagnan experiment: every navigating agent on 25 tasks, over several seeds.

    python -m benchmarks.dartagnan
    python -m benchmarks.dartagnan --maps FOLDER    # write the five levels instead

Times are game seconds, so no figure depends on the machine. The target is that `dartagnan`
finishes every task on every seed.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

from benchmarks.errands.levels import LEVELS, drawn
from benchmarks.errands.trials import Contender, Outcome, Trial, attempt, built
from benchmarks.script import parser_for, print_table, run, verdict
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole

REFLEXES = ("random", "random-goal", "ping")
TASKS = range(1, 6)

Results = dict[str, dict[Trial, Outcome]]  # by the contender's label


def contenders(slip: float) -> dict[str, Contender]:
    crumbs = {"planned": None, "given": 0.0, "rough": slip}
    return {net: Contender(net) for net in REFLEXES} | {
        f"{net}, {kind}": Contender(net, off)
        for kind, off in crumbs.items()
        for net in ("breadcrumb", "dartagnan")
    }


def finished(outcomes: dict[Trial, Outcome]) -> set[Trial]:
    return {trial for trial, outcome in outcomes.items() if outcome.finished}


def tasks_of(trials: Iterable[Trial]) -> set[tuple[str, int]]:
    return {(trial.level, trial.task) for trial in trials}


def means(outcomes: Iterable[Outcome], *fields: str) -> list[str]:
    """Of the runs that finished."""
    done = [outcome for outcome in outcomes if outcome.finished]
    return [
        f"{mean(getattr(outcome, field) for outcome in done):.1f}" if done else "-"
        for field in fields
    ]


def summary(results: Results) -> Iterator[list[object]]:
    for label, outcomes in results.items():
        done = finished(outcomes)
        always = tasks_of(done) - tasks_of(outcomes.keys() - done)
        runs = f"{len(done)}/{len(outcomes)}"
        costs = means(outcomes.values(), "seconds", "actions", "questions")
        yield [label, runs, len(always), len(tasks_of(done)), *costs]


def by_task(results: Results) -> Iterator[list[object]]:
    for task in TASKS:
        for level in LEVELS:
            row: list[object] = [f"{level} {task}: {built(level)[1][task - 1].what}"]
            for outcomes in results.values():
                runs = [each for trial, each in outcomes.items() if trial[:2] == (level, task)]
                count = sum(each.finished for each in runs)
                seconds, actions = means(runs, "seconds", "actions")
                row.append(f"{count} ({seconds} s, {float(actions):.0f})" if count else 0)
            yield row


def claim(results: Results) -> Iterator[list[object]]:
    """What `dartagnan` finishes and single agents do not, with the same crumbs, start and seed."""
    reflexes = set().union(*(finished(results[net]) for net in REFLEXES))
    for kind in ("planned", "given", "rough"):
        alone, together = (finished(results[f"{n}, {kind}"]) for n in ("breadcrumb", "dartagnan"))
        parts = alone | finished(results["random"])
        yield [
            kind,
            len(alone - together),
            len(together - parts),
            len(together - alone - reflexes),
            len(tasks_of(together) - tasks_of(alone | reflexes)),
        ]


def report(results: Results) -> None:
    costs = ["Seconds", "Actions", "Questions"]
    print_table(["Agent", "Runs finished", "Tasks always", "Tasks ever", *costs], summary(results))
    print("\nRuns finished (their mean time, and mean count of actions):\n")
    print_table(["Task", *results], by_task(results))
    print("\nTogether against alone:\n")
    headings = [
        "Crumbs",
        "Runs that `breadcrumb` finishes and `dartagnan` does not",
        "Runs that `dartagnan` finishes and neither of its parts",
        "... and no single agent",
        "Tasks that it finishes and no single agent ever does",
    ]
    print_table(headings, claim(results))


def write_maps(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot make the folder {folder}: {error.strerror}") from error
    for name in LEVELS:
        write_whole(folder / f"{name}.map", drawn(name)[0])


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="runs of each agent on each task")
    parser.add_argument("--seconds", type=float, default=120, help="the limit of a run")
    parser.add_argument("--slip", type=float, default=100, help="how far rough crumbs may be off")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--maps", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    for name in ("seeds", "seconds", "slip", "workers"):
        if (value := getattr(arguments, name)) is not None and not 0 < value <= 1000:
            parser.error(f"--{name} must be above 0 and at most 1000")
    if arguments.maps:
        write_maps(arguments.maps)
        return 0

    for name in LEVELS:
        built(name)  # once, and not in every worker
    seeds = range(arguments.seeds)
    trials = [Trial(level, task, seed) for level in LEVELS for task in TASKS for seed in seeds]
    results = {}
    with Pool(arguments.workers) as pool:
        for label, contender in contenders(arguments.slip).items():
            outcomes = pool.map(partial(attempt, contender, limit=arguments.seconds), trials)
            results[label] = dict(zip(trials, outcomes, strict=True))
    report(results)
    is_met = finished(results["dartagnan, planned"]) == set(trials)
    print(f"\n`dartagnan` finishes all {len(tasks_of(trials))} on every seed: {verdict(is_met)}")
    return int(not is_met)


if __name__ == "__main__":
    run(main)
