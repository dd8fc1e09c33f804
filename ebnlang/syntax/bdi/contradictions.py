"""Clauses that are at odds with themselves, or with one another."""

from collections.abc import Iterable, Iterator, Sequence

from ebnlang.source.diagnostic import Diagnostic, Label, error, warning
from ebnlang.source.wording import quote
from ebnlang.syntax.bdi.clauses import Clause
from ebnlang.syntax.tree import Entry

_MOST_RIVALS = 50  # compared with each desire: this keeps the cost linear


def contradictions(clauses: Sequence[Clause]) -> Iterator[Diagnostic]:
    yield from _other_agents(clauses)
    facts = [clause.subject for clause in clauses if clause.kind == "bel"]
    yield from both_ways(facts, "the agent starts by believing")
    for clause in clauses:
        yield from both_ways(clause.conditions, "these conditions never hold: they need")
    yield from _rival_desires([clause for clause in clauses if clause.kind == "des"])


def both_ways(entries: Iterable[Entry], claim: str) -> Iterator[Diagnostic]:
    seen: dict[str, Entry] = {}
    for entry in entries:
        first = seen.setdefault(entry.name.key, entry)
        if first.negated != entry.negated:
            message = f"{claim} both {quote(entry.name.text)} and its negation"
            label = Label(first.span, "the opposite")
            yield error("contradiction", message, entry.span, label, hint="keep only one of them")


def _other_agents(clauses: Sequence[Clause]) -> Iterator[Diagnostic]:
    for clause in clauses[:1]:
        own = next((each for each in clauses if each.kind == "identity"), clause).agents[0]
        for agent in (agent for each in clauses for agent in each.agents if agent.key != own.key):
            yield error(
                "other-agent",
                f"this file is the mind of {quote(own.text)}, not of {quote(agent.text)}",
                agent.span,
                Label(own.span, "named here"),
                hint="give each agent a file of its own",
                replacement=own.text,
            )


def _rival_desires(desires: Sequence[Clause]) -> Iterator[Diagnostic]:
    earlier: dict[str, list[Clause]] = {}
    for desire in desires:
        excluded = {entry.opposite.literal_key for entry in desire.conditions}
        for rival in earlier.get(desire.subject.opposite.literal_key, [])[:_MOST_RIVALS]:
            if excluded.isdisjoint(entry.literal_key for entry in rival.conditions):
                yield _rivalry(rival, desire)
                break
        earlier.setdefault(desire.subject.literal_key, []).append(desire)


def _rivalry(first: Clause, second: Clause) -> Diagnostic:
    if first.priority == second.priority:
        outcome = "this one wins, only because it comes first"
    else:
        outcome = f"this one {'wins' if first.priority > second.priority else 'loses'}, by priority"
    return warning(
        "contradictory-desires",
        f"{quote(second.subject.name.text)} and its negation can be desired at once",
        second.subject.span,
        Label(first.subject.span, outcome),
        hint="give them conditions that exclude each other; "
        "or, if the winner is right, write `% allow: contradictory-desires` above it",
    )
