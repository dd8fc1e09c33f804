"""ebn explain: why each module ran or did not."""

import re
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_plain, show_warning
from ebnlang.cli.options import Net
from ebnlang.source.names import term_key
from ebnlang.source.wording import listing

# Enough, with the default parameters, for activations to settle and a stutter to show twice.
SETTLING_CYCLES = 20


def command(
    net: Net,
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=VALUE...",
            help="Truths from 0 to 1, or measures. What is left out is false.",
        ),
    ] = None,
    cycles: Annotated[
        int, typer.Option(metavar="N", min=1, help="Cycles to run; the last is explained.")
    ] = SETTLING_CYCLES,
    module: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Explain only this module, or this functor's."),
    ] = None,
    find: Annotated[
        str | None,
        typer.Option(metavar="MODULE", help="Find the simplest situation in which this runs."),
    ] = None,
) -> None:
    """Say why each module runs or does not.

    The inputs are held steady. For a .bdi file it ends with the plan for each desire.

    Example: ebn explain veteran EnemyInSight=1 --module Dodge
    """
    from ebnlang.agent.beliefs import with_initial_beliefs
    from ebnlang.cli.explanations import show_cycle, show_plans
    from ebnlang.engine.mind import Mind
    from ebnlang.engine.spellings import Spellings
    from ebnlang.link.plans import describe_plans
    from ebnlang.loading import load

    if find is not None and (given or module):
        raise typer.BadParameter("--find chooses the inputs and the module, so give neither")
    inputs = _inputs(given or [])
    announce_compiling()
    if find is not None:
        _find(net, find, cycles)
        return
    network = load(net)
    mind, inputs = Mind(network), with_initial_beliefs(network, inputs)
    for _ in range(cycles):
        mind.step(inputs)
    cycle = mind.explain()
    given_keys = set(map(term_key, inputs))
    strengths = (goal.strength for goal in network.goals if isinstance(goal.strength, str))
    if unset := [name for name in dict.fromkeys(strengths) if term_key(name) not in given_keys]:
        show_warning(f"a strength that is not given counts as 0: {listing(unset)}")
    if module is None:
        show_cycle(cycle, cycles, cycle.modules, {m.name: m.family for m in network.modules})
    else:
        whys = {why.module: why for why in cycle.modules}
        show_cycle(cycle, cycles, [whys[n] for n in Spellings("module", whys).matching(module)], {})
    if network.beliefs is not None and module is None:
        show_plans(describe_plans(network, cycle.truths, cycle.importance))


def _find(net: str, module: str, cycles: int) -> None:
    from ebnlang.check.budget import Budget
    from ebnlang.check.checker import Situation, find_situation
    from ebnlang.cli.findings import show_finding, show_situation
    from ebnlang.loading import read_network, runnable

    network = runnable(linked := read_network(net))
    with progress_bar() as progress:
        found = find_situation(network, module, cycles, Budget(progress=progress))
    if not isinstance(found, Situation):
        show_finding(found, linked.source)
        show_plain("Finding no situation is no proof that there is none.")
        raise typer.Exit(1)
    show_situation(found, net, SETTLING_CYCLES)


def _inputs(assignments: list[str]) -> dict[str, float]:
    inputs = {}
    for assignment in assignments:
        name, _, value = (part.strip() for part in assignment.partition("="))
        if re.search("[<>]", name):
            raise typer.BadParameter(
                f"{assignment} is a comparison: give its measure, as in Wood=3"
            )
        if name in inputs:
            raise typer.BadParameter(f"{name} is given twice")
        try:
            inputs[name] = float(value.replace(",", "."))  # the language takes a decimal comma
        except ValueError:
            raise typer.BadParameter(
                f"{assignment} is not a name and a number, as in EnemyInSight=0.5"
            ) from None
    return inputs
