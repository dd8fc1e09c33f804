"""What keeps acts out of one cycle: the body that they need, and the contradictions among them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ebnlang.source.bundled import bundled_networks
from ebnlang.source.decoding import read_text
from ebnlang.source.span import Source
from ebnlang.syntax.bdi.clauses import Clause
from ebnlang.syntax.fields import ACTION, USING
from ebnlang.syntax.parser import parse
from ebnlang.syntax.tree import Definition, Edit, Entry

_BODY = ("legs", "hands", "head")


@cache
def standard_uses() -> dict[str, tuple[Entry, ...]]:
    """The parts of the body that the first bundled module with each action uses."""
    uses: dict[str, tuple[Entry, ...]] = {}
    for path in (each for each in bundled_networks().values() if each.suffix == ".ebn"):
        blocks = parse(Source(str(path), read_text(path))).blocks
        for block in (each for each in blocks if isinstance(each, Definition | Edit)):
            fields = {field.spec: field.entries for field in block.fields}
            if fields.get(ACTION):
                body = tuple(use for use in fields.get(USING, ()) if use.name.key in _BODY)
                uses.setdefault(fields[ACTION][0].name.key, body)
    return uses


def exclusions(acts: Sequence[Clause], desired: set[str]) -> Iterator[tuple[str, set[int]]]:
    """Each resource of amount 1, with the numbers of the acts that take turns by it."""
    makers: dict[str, list[int]] = defaultdict(list)
    namesakes: dict[str, set[int]] = defaultdict(set)
    affected: dict[str, Entry] = {}
    for number, act in enumerate(acts):
        namesakes[act.subject.name.key].add(number)
        for effect in act.effects:
            makers[effect.literal_key].append(number)
            affected.setdefault(effect.name.key, effect)
    for effect in affected.values():
        sides = [effect.literal_key, effect.opposite.literal_key]
        if all(makers[side] for side in sides):
            rivals = _leading_to(sides, acts, makers, whole_plans=desired.issuperset(sides))
            yield f"Settling({effect.name.text})", rivals
    for numbers in namesakes.values():
        if len(numbers) > 1:
            yield f"Doing({acts[min(numbers)].subject.name.text})", numbers


def _leading_to(
    literals: list[str], acts: Sequence[Clause], makers: dict[str, list[int]], whole_plans: bool
) -> set[int]:
    found: set[int] = set()
    waiting, seen = list(literals), set(literals)
    while waiting:
        for number in makers[waiting.pop()]:
            found.add(number)
            if whole_plans:
                needs = {entry.literal_key for entry in acts[number].conditions} - seen
                seen |= needs
                waiting += needs
    return found
