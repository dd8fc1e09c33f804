"""No goal excites a module, by any chain of predecessor links.

Activation comes from the goals, so such a module has none of its own to be selected by. Contexts
make no links. The rule is silent under `Arbitration reactive`, which ignores activation.

    Goal condition Fed endGoal
    Module action Eat effects Fed endModule
    Module action Whistle effects Cheerful endModule
"""

from collections import defaultdict
from collections.abc import Iterator

from ebnlang.link.graph import module_node
from ebnlang.link.network import Effect, Module
from ebnlang.link.summaries import subject
from ebnlang.lint.analysis import MOST_LABELS, Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, Label, warning
from ebnlang.source.span import Span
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
        if any(subject(effect.literal)[0] in doubtful for effect in module.effects)
        or any(change.measure in doubtful for change in module.changes)
    ]
    return analysis.links.excited_by(cut_off)


def _dead_ends(analysis: Analysis, module: Module) -> list[Label]:
    effects = analysis.links.effects(module)
    # One that follows from another, or from a change, has the place of its cause.
    following: dict[Span | None, list[Effect]] = defaultdict(list)
    for effect in effects[len(module.effects) :]:
        following[effect.literal.span].append(effect)
    causes = [(each.literal.span, [each], each.expectation, "this") for each in module.effects]
    causes += [
        (each.span, [], each.expectation, f"{'less' if each.amount < 0 else 'more'} of this")
        for each in module.changes
    ]
    places = []
    for span, written, expectation, what in causes[:MOST_LABELS]:
        made = [*written, *following[span]]
        needers = (analysis.links.needers.get(each.literal, [])[:2] for each in made)
        other = next((each for some in needers for each in some if each is not module), None)
        if expectation == 0:
            note = "its expectation is 0"
        elif other:
            note = f"{quote(other.name)} needs {what}, but serves no goal either"
        else:
            note = f"nothing else needs {what}"
        places.append((span, note))
    return labels(*places)
