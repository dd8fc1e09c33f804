"""From a root file to a Network, or to as much as could be made and the reasons why not."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ebnlang.link.amounts import Amounts
from ebnlang.link.context import Context
from ebnlang.link.edits import Parts
from ebnlang.link.imports import Imports, Reader
from ebnlang.link.network import Network
from ebnlang.link.repeats import once_for_each_place
from ebnlang.link.resolve import Resolver
from ebnlang.link.rule_blocks import RuleLinker
from ebnlang.link.scenario_blocks import ScenarioLinker
from ebnlang.source import limits
from ebnlang.source.diagnostic import Diagnostic, error, errors_among
from ebnlang.source.gc_pause import gc_paused
from ebnlang.source.span import Source, Span
from ebnlang.syntax.tree import Tree

if TYPE_CHECKING:  # zipfile is slow to import
    from ebnlang.link.ebnc import Compiled


@dataclass(frozen=True)
class Linked:
    source: Source  # the root file
    network: Network | None  # None if there is any error
    diagnostics: tuple[Diagnostic, ...] = ()
    trees: tuple[Tree, ...] = ()  # imports first and the root last; none if past a limit
    paths: tuple[Path, ...] = ()  # resolved: every file read, or looked for in vain
    targets: Mapping[Span, Path] = field(default_factory=dict)  # by the span of each import
    partial: Network | None = None  # what the sound blocks make; not fit to run
    compiled: "Compiled | None" = None  # if it was read from an .ebnc

    def in_order(self, diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
        """By file, imports first, and then by place. One in a For is given once for all rounds."""
        diagnostics = once_for_each_place(diagnostics, self.trees)
        order = {tree.source: index for index, tree in enumerate(self.trees)}
        return tuple(sorted(diagnostics, key=lambda d: (order.get(d.span.source, 0), d.span.start)))


@gc_paused()
def link(source: Source, path: Path | None, read: Reader) -> Linked:
    """`path` is where relative imports start; text that is in no file has None."""
    imports = Imports(source, path, read)
    files, diagnostics = imports.files, imports.diagnostics
    trees = tuple(file.tree for file in files)
    network = None
    if files:
        context = Context(files, imports_failed=bool(diagnostics))
        parts = Parts(context, files)
        resolver = Resolver(context, parts, files)
        network = resolver.network(path.stem if path else "network")
        # Counted before the link graph makes them, which could take gigabytes.
        implied = Amounts(network).most_effects()
        if implied and len(network.literals) + implied > limits.LITERALS.most:
            return Linked(
                source, None, (_too_many_effects(network, source),), (), tuple(imports.paths)
            )
        scenarios = ScenarioLinker(context, parts, network).link(trees[-1])
        rules = RuleLinker(context, parts, network, resolver.dropped_sensors).link(trees[-1])
        network = replace(network, scenarios=scenarios, rules=rules, path=files[-1].path)
        diagnostics += [found for tree in trees for found in tree.diagnostics]
        diagnostics += context.diagnostics
    sound = None if errors_among(diagnostics) else network
    linked = Linked(source, sound, (), trees, tuple(imports.paths), imports.targets, network)
    return replace(linked, diagnostics=linked.in_order(diagnostics))


def _too_many_effects(network: Network, source: Source) -> Diagnostic:
    spans = [change.span for module in network.modules for change in module.changes]
    spans += [each.span for each in network.literals if each.comparison]
    hint = "a change counts once for each comparison and sensor of its measure"
    span = next(filter(None, spans), Span(source, 0, 0))
    return error("too-large", limits.LITERALS.refusal, span, hint=hint)
