"""From clauses to the tree that an .ebn file gives. Each block has the span of its clause."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ebnlang.source import limits
from ebnlang.source.diagnostic import errors_among
from ebnlang.source.limits import Budget
from ebnlang.source.names import functor
from ebnlang.source.span import Source, Span
from ebnlang.syntax.bdi.clauses import Clause, read_clauses, word_at
from ebnlang.syntax.bdi.contradictions import both_ways, contradictions
from ebnlang.syntax.bdi.resources import exclusions, standard_uses
from ebnlang.syntax.fields import FIELDS, USING, Kind
from ebnlang.syntax.tree import (
    Block,
    Definition,
    Entry,
    Field,
    Import,
    Number,
    ParametersBlock,
    Setting,
    Tree,
)

LIBRARIES = ("body", "senses")

# With no inertia and no threshold, an act runs as soon as it is wanted, and no longer. The transfer
# is tanh, which carries a weak desire down a long plan; and inhibition is too weak to stop a plan
# that must undo one of its own conditions on the way.
_PARAMETERS: dict[str, float | str] = {
    "ActivationInfluence": 0.9,
    "InhibitionInfluence": 0.3,
    "Inertia": 0,
    "GlobalThreshold": 0,
    "Transfer": "anchored",
    "TransferGain": 2,
    "TransferMidpoint": 0,
    "Commitment": 0.1,
}


def parse_bdi(source: Source, budget: Budget) -> Tree:
    read = read_clauses(source, budget)
    found = [*read.errors, *contradictions(read.clauses)]
    desires = _scaled([clause for clause in read.clauses if clause.kind == "des"])
    acts = _merged(_scaled([clause for clause in read.clauses if clause.kind == "act"]))
    for act in acts:
        found += both_ways(act.effects, "this act causes")
    achieved = {effect.literal_key for act in acts for effect in act.effects}
    acts += _merged(
        desire._replace(effects=(desire.subject,), priority=1.0)
        for desire in desires
        if not desire.subject.negated and desire.subject.literal_key not in achieved
    )
    blocks: list[Block] = [*_modules(acts, desires), *_goals(desires, achieved)]
    for block in blocks:
        if limit := {Kind.MODULE: limits.MODULES, Kind.GOAL: limits.GOALS}.get(block.kind):
            budget.spend(limit, 1, block.head)
    # Every clause gets a block, if only an empty one, for an `allow` comment to belong to.
    blocks += [_parameters(clause, not number) for number, clause in enumerate(read.clauses)]
    return Tree(
        source,
        tuple(Import(name, True, Span(source, 0, 0)) for name in LIBRARIES),
        tuple(sorted(blocks, key=lambda block: block.span.start)),
        tuple(read.comments),
        diagnostics=tuple(found),
        complete=not errors_among(found),
        beliefs=_once(clause.subject for clause in read.clauses if clause.kind == "bel"),
    )


def _scaled(clauses: list[Clause]) -> list[Clause]:
    highest = max([1.0, *(clause.priority for clause in clauses)])
    return [clause._replace(priority=clause.priority / highest) for clause in clauses]


def _merged(acts: Iterable[Clause]) -> list[Clause]:
    """Clauses for one act under the same conditions are one module."""
    groups: dict[object, list[Clause]] = defaultdict(list)
    for act in acts:
        conditions = frozenset(entry.literal_key for entry in act.conditions)
        groups[act.subject.name.key, conditions].append(act)
    return [
        group[0]._replace(effects=tuple(_valued(e, a.priority) for a in group for e in a.effects))
        for group in groups.values()
    ]


def _modules(acts: Sequence[Clause], desires: Sequence[Clause]) -> Iterator[Definition]:
    shared: dict[int, list[str]] = defaultdict(list)
    for resource, numbers in exclusions(acts, {each.subject.literal_key for each in desires}):
        first = acts[min(numbers)]
        yield _block(Kind.RESOURCE, first, name=[_named(resource, first)])
        for number in numbers:
            shared[number].append(resource)
    counts: Counter[str] = Counter()
    for number, act in enumerate(acts):
        term = act.subject.name
        counts[term.key] += 1
        name = term.text if counts[term.key] == 1 else f"{term.text}#{counts[term.key]}"
        body = [
            _valued(_named(use.name.text, act), use.number.value if use.number else USING.default)
            for use in standard_uses().get(functor(term.key), ())
        ]
        action = functor(term.text)
        action_span = term.span._replace(end=term.span.start + len(action))
        yield _block(
            Kind.MODULE,
            act,
            name=[_named(name, act)],
            precondition=_once(act.conditions),
            action=[Entry(action_span, word_at(action, action_span))],
            effects=_once(act.effects),
            using=[*body, *(_named(resource, act) for resource in shared[number])],
        )


def _goals(desires: Sequence[Clause], achieved: set[str]) -> Iterator[Definition]:
    by_belief: dict[str, list[Clause]] = defaultdict(list)
    for desire in desires:
        by_belief[desire.subject.name.key].append(desire)
    for rivals in by_belief.values():
        # Moods apply in order, so each clause overrules those of lower priority while it holds.
        ranked = sorted(rivals, key=lambda desire: (desire.priority, -desire.span.start))
        floor = max((n for n, desire in enumerate(ranked) if not desire.conditions), default=0)
        sides = {desire.subject.literal_key: desire for desire in reversed(rivals)}
        for key, first in sides.items():
            own = [desire for desire in rivals if desire.subject.literal_key == key]
            strength = Number(_strength(first, ranked[floor]), first.subject.span)
            context = _context(own, ends=key in achieved)
            yield _block(
                Kind.GOAL, first, condition=[first.subject], strength=strength, context=context
            )
        for rank, desire in enumerate(ranked[floor + 1 :], start=1):
            # Blocks are put in the order of the text, so these all take the place of one clause.
            yield _block(
                Kind.MOOD,
                rivals[0],
                name=[_named(f"Desiring({desire.subject.name.text})#{rank}", desire)],
                when=_all_of(desire.conditions),
                strength=[
                    _valued(side.subject, _strength(side, desire)) for side in sides.values()
                ],
            )


def _strength(side: Clause, ruling: Clause) -> float:
    return ruling.priority if side.subject.negated == ruling.subject.negated else 0.0


def _context(desires: Sequence[Clause], ends: bool) -> list[Entry]:
    """A desire that acts achieve is dropped while it is believed, unless a condition says so."""
    choices = [
        _all_of([*each.conditions, *([each.subject.opposite] if ends else ())]) for each in desires
    ]
    return [entry for choice in choices for entry in choice] if all(choices) else []


def _parameters(clause: Clause, is_first: bool) -> ParametersBlock:
    head, settings = clause.subject.span, []
    for name, value in _PARAMETERS.items() if is_first else ():
        given = _named(value, clause) if isinstance(value, str) else Number(float(value), head)
        settings.append(Setting(_named(name, clause), given))
    return ParametersBlock(tuple(settings), head, clause.span)


def _block(kind: Kind, clause: Clause, **fields: Sequence[Entry] | Number) -> Definition:
    head = clause.subject.span
    made = tuple(
        Field(FIELDS[kind][keyword], head, number=held)
        if isinstance(held, Number)
        else Field(FIELDS[kind][keyword], head, tuple(held))
        for keyword, held in fields.items()
    )
    return Definition(kind, made, head, clause.span)


def _named(name: str, clause: Clause) -> Entry:
    return Entry(clause.subject.span, word_at(name, clause.subject.span))


def _valued(entry: Entry, value: float) -> Entry:
    return entry._replace(number=Number(float(value), entry.span))


def _once(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.name.key, entry)
    return tuple(first.values())


def _all_of(entries: Iterable[Entry]) -> list[Entry]:
    return [entry._replace(conjoined=n > 0) for n, entry in enumerate(_once(entries))]
