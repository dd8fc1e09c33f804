"""ebn lint: show a network's links, and what is wrong with it."""

import gc
from typing import Annotated

import typer

from ebnlang.cli.options import Json, Nets, With
from ebnlang.source.errors import UserError
from ebnlang.source.gc_pause import gc_paused


def command(
    nets: Nets,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    with_files: With = None,
    as_json: Json = False,
) -> None:
    """Show a network's links, unreachable goals and other faults.

    Given --with, it also checks that something provides every action and input. The file of a
    --game goes there too.

    Example: ebn lint veteran
    """
    with gc_paused():
        from ebnlang.cli import lint_report
        from ebnlang.lint.linter import check
        from ebnlang.lint.vocabulary import NO_NAMES, Vocabulary
        from ebnlang.loading import read_network
        from ebnlang.shooter.vocabulary import STANDARD

        gc.freeze()  # modules are never garbage, so no later pass need search them

    registry, is_a_game = None, False
    if with_files:
        from ebnlang.agent.decorators import find_providers
        from ebnlang.agent.registry import Registry
        from ebnlang.cli.user_code import load_user_files

        defined, _ = load_user_files(with_files)
        registry, is_a_game = Registry(defined), bool(find_providers("game", defined))
    failed = False
    for net in nets:
        try:
            linked, own = read_network(net), None
            if registry:
                terms = registry.measured_terms(linked.partial) if linked.partial else ()
                if is_a_game and not registry.measures and linked.partial:
                    terms = linked.partial.inputs  # it can only be passing them to `step`
                own = Vocabulary(registry.action_names, registry.measure_names + terms)
            report = check(linked, NO_NAMES if is_a_game else STANDARD, own)
        except UserError as error:
            failed = True
            lint_report.show_unreadable(net, error, as_json)
        else:
            failed |= report.fails(strict)
            (lint_report.show_json_report if as_json else lint_report.show_report)(report)
    if failed:
        raise typer.Exit(1)
