"""A mistake inside a For is found in every round, and reported once, at its source."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ebnlang.source.diagnostic import Diagnostic, Label
from ebnlang.source.span import Span
from ebnlang.source.wording import counted
from ebnlang.syntax.tree import Tree


def once_for_each_place(
    diagnostics: Iterable[Diagnostic], trees: Sequence[Tree]
) -> list[Diagnostic]:
    with_loops = {tree.source: tree for tree in trees if tree.loops}
    kept: list[Diagnostic] = []
    firsts: dict[tuple[str, Span], tuple[int, Span]] = {}  # its place in `kept`, and its For
    repeats: Counter[tuple[str, Span]] = Counter()
    for found in diagnostics:
        tree = with_loops.get(found.span.source)
        if not tree or not (loop := tree.loop_at(found.span)):
            kept.append(found)
        elif (key := (found.code, found.span)) in firsts:
            repeats[key] += 1
        else:
            firsts[key] = len(kept), loop.head
            # What would mend one round would take the variable out of all.
            kept.append(
                replace(found, replacement=None) if tree.holds_a_variable(found.span) else found
            )
    for key, count in repeats.items():
        index, head = firsts[key]
        label = Label(head, f"and {counted(count, 'more time')} in this For")
        kept[index] = replace(kept[index], labels=(*kept[index].labels, label))
    return kept
