"""No goal excites a module, by any chain of predecessor links.

Activation comes from the goals, so such a module has none of its own to be selected by. Contexts
make no links. The rule is silent under `Arbitration reactive`, which ignores activation.

    Goal condition Fed endGoal
    Module action Eat effects Fed endModule
    Module action Whistle effects Cheerful endModule
"""

from collections.abc import Iterator

from ebnlang.link.graph import module_node
from ebnlang.link.network import Module
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, Label, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if analysis.is_library or not analysis.spreads:
        return
    idle = [module for module in analysis.network.modules if module.name not in analysis.serving]
    excused = _cut_off_by_typos(analysis, idle) if idle else set()
    for module in idle:
        if module.name not in excused:
            yield warning(
                "serves-no-goal",
                f"module {quote(module.name)} serves no goal",
                analysis.at(module.span),
                *_dead_ends(analysis, module),
                hint="give it an effect that a goal needs, or that a module which serves one needs",
            )


def _cut_off_by_typos(analysis: Analysis, idle: list[Module]) -> set[str]:
    """A misspelt name has its own warning, from which these would follow."""
    doubtful = {found.word.text for pair in analysis.typos for found in pair}
    cut_off = [
        module_node(module.name)
        for module in idle
        if any(effect.literal.proposition in doubtful for effect in module.effects)
    ]
    return analysis.links.excited_by(cut_off)


def _dead_ends(analysis: Analysis, module: Module) -> list[Label]:
    places = []
    for effect in module.effects:
        needers = analysis.links.needers.get(effect.literal, [])[:2]
        other = next((needer for needer in needers if needer is not module), None)
        if effect.expectation == 0:
            note = "its expectation is 0"
        elif other:
            note = f"{quote(other.name)} needs this, but serves no goal either"
        else:
            note = "nothing else needs this"
        places.append((effect.literal.span, note))
    return labels(*places)
