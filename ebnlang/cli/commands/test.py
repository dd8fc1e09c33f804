"""ebn test: run the Scenario blocks."""

import typer

from ebnlang.cli.console import announce_compiling, out, show_warning
from ebnlang.cli.options import Nets


def command(nets: Nets) -> None:
    """Run the Scenario blocks.

    Each starts from a fresh mind. A failure says why the module lost, or won.

    Example: ebn test veteran
    """
    from ebnlang.cli.explanations import show_scenario
    from ebnlang.engine.scenarios import run_scenarios
    from ebnlang.loading import read_network, runnable

    announce_compiling()
    networks = []
    for net in nets:
        linked = read_network(net)
        if linked.network and not linked.network.scenarios:  # a library is no mistake here
            rules = "; `ebn check` tests its rules" * bool(linked.network.rules)
            show_warning(f"{net} has no scenarios{rules}")
        else:
            networks.append((net, runnable(linked)))
    failures = []
    for net, network in networks:
        for scenario, failure in run_scenarios(network):
            show_scenario(net, scenario, failure)
            failures.append(failure is not None)
    out.print(f"{failures.count(False)} passed, {failures.count(True)} failed")
    if any(failures):
        raise typer.Exit(1)
