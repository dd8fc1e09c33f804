"""What a name is and what it is linked to, as Markdown that also reads well as plain text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ebnlang.link.graph import CONFLICT, PREDECESSOR, Link, Node, links_of, module_node
from ebnlang.link.network import Condition, Literal, Network
from ebnlang.link.parameters import BY_KEY, CHOICES, NAMES, bounds, with_defaults
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.navigation import names_a_goal
from ebnlang.lsp.project import Project
from ebnlang.source.names import fold
from ebnlang.source.wording import counted, quote
from ebnlang.syntax.fields import Namespace
from ebnlang.syntax.tree import Occurrence

_MOST_IN_A_ROW = 12


def describe(project: Project, key: Path, name: Occurrence) -> str:
    """A library's names are shown in the largest network that imports it, where their links are."""
    reports = project.reports([key])
    report = reports[key]
    if report.linked.partial and not report.linked.partial.goals:
        report = max(reports.values(), key=lambda each: len(each.linked.paths))
    kind = "goal" if names_a_goal(name) else name.namespace
    negated = names_a_goal(name) and name.entry.negated
    title = f"{kind} {quote(Literal(name.word.text, negated))}"
    if report is not reports[key]:
        title += f", in {quote(Path(report.linked.source.path).name)}"
    network = report.linked.partial
    standard = project.vocabulary(each.linked for each in reports.values())
    rows = _Facts(network, standard, name).rows() if network else ()
    return "\n".join([title, "", *(f"- {row}" for row in rows if row)]).strip()


def summary(network: Network) -> str:
    kinds = ("goal", "module", "resource", "mood")
    return ", ".join(counted(len(getattr(network, f"{kind}s")), kind) for kind in kinds)


class _Facts:
    def __init__(self, network: Network, standard: Vocabulary, name: Occurrence) -> None:
        self._network, self._standard, self._name = network, standard, name
        self._links = links_of(network)

    def rows(self) -> Iterator[str]:
        if names_a_goal(self._name):
            return self._goal()
        by_namespace: dict[Namespace, Callable[[], Iterator[str]]] = {
            Namespace.PROPOSITION: self._proposition,
            Namespace.MODULE: self._module,
            Namespace.ACTION: self._action,
            Namespace.RESOURCE: self._resource,
            Namespace.MOOD: self._mood,
            Namespace.PARAMETER: self._parameter,
        }
        return by_namespace.get(self._name.namespace, lambda: iter(()))()

    def _is(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) == self._name.word.key

    def _goal(self) -> Iterator[str]:
        negated = self._name.entry.negated
        for goal in self._network.goals:
            if self._is(goal.condition.proposition) and goal.condition.negated == negated:
                yield f"strength {goal.strength:g}, relevant {_when(goal.context)}"
                yield from self._leaving(Node("goal", goal.name))

    def _module(self) -> Iterator[str]:
        for module in (each for each in self._network.modules if self._is(each.name)):
            yield f"runs {quote(module.action)} {_when((module.preconditions,))}"
            if module.declares_cost:
                yield f"cost {_value(module.cost)}"
            yield _row("effects", (f"{quote(e.literal)} {e.expectation:g}" for e in module.effects))
            yield _row("uses", (f"{quote(use.resource)} {use.amount:g}" for use in module.uses))
            node = module_node(module.name)
            for label, kind in ("excited by", PREDECESSOR), ("inhibited by", CONFLICT):
                links = self._links.entering(node)
                yield _row(label, (_end(link, link.source) for link in links if link.kind == kind))
            yield from self._leaving(node)

    def _leaving(self, node: Node) -> Iterator[str]:
        for label, kind in ("excites", PREDECESSOR), ("inhibits", CONFLICT):
            links = self._links.leaving(node)
            yield _row(label, (_end(link, link.target) for link in links if link.kind == kind))

    def _proposition(self) -> Iterator[str]:
        network, links = self._network, self._links
        for each in network.sensors:
            if self._is(each.name) or self._is(each.measure):
                ramp = f"true at {each.true_at:g}, false at {each.false_at:g}"
                yield f"sensor {quote(each.name)} reads {quote(each.measure)}: {ramp}"
        yield _row(
            "the amount of", (quote(r.name) for r in network.resources if self._is(r.amount))
        )
        yield _row("the cost of", (quote(m.name) for m in network.modules if self._is(m.cost)))
        if any(map(self._is, self._standard.measures)):
            yield "a standard measure"
        elif any(map(self._is, network.inputs)):
            yield "an input, which the host supplies"
        true = Literal(next(filter(self._is, network.givable), self._name.word.text))
        for literal, truth in (true, "true"), (true.opposite, "false"):
            makers = (
                f"{quote(module.name)} {links.expectation(module, literal):g}"
                for module in links.makers(literal)
            )
            yield _row(f"made {truth} by", makers)
            goal = [f"goal {quote(literal)}"] if literal in links.goals else []
            needers = (quote(module.name) for module in links.needers.get(literal, ()))
            yield _row(f"needed {truth} by", chain(goal, needers))
        goals = (goal for goal in network.goals if self._is_in(goal.context))
        yield _row("in the context of", (f"goal {quote(goal.name)}" for goal in goals))
        yield _row(
            "decides the mood", (quote(m.name) for m in network.moods if self._is_in(m.when))
        )

    def _is_in(self, condition: Condition) -> bool:
        return any(self._is(literal.proposition) for both in condition for literal in both)

    def _action(self) -> Iterator[str]:
        if any(map(self._is, self._standard.actions)):
            yield "a standard action"
        yield _row("run by", (quote(m.name) for m in self._network.modules if self._is(m.action)))

    def _resource(self) -> Iterator[str]:
        for resource in (each for each in self._network.resources if self._is(each.name)):
            yield f"amount {_value(resource.amount)}"
            links = self._links.entering(Node("resource", resource.name))
            yield _row("used by", (f"{_node(link.source)} {link.weight:g}" for link in links))

    def _mood(self) -> Iterator[str]:
        for mood in (each for each in self._network.moods if self._is(each.name)):
            yield f"holds {_when(mood.when)}"
            yield _row("sets", (f"`{NAMES[field]}` {value:g}" for field, value in mood.settings))
            yield _row("strengths", (f"{quote(goal)} {value:g}" for goal, value in mood.strengths))

    def _parameter(self) -> Iterator[str]:
        if field := BY_KEY.get(self._name.word.key):
            given = self._network.parameters
            defaults = with_defaults(spreading="local" if field == "spreading" else given.spreading)
            here, default = getattr(given, field), getattr(defaults, field)
            yield f"{_value(here)} in this network, and {_value(default)} by default"
            low, high = bounds(field)
            yield _row("one of", map(quote, CHOICES.get(field, ()))) or f"from {low:g} to {high:g}"


def _row(label: str, items: Iterable[str]) -> str:
    first = list(islice(items, _MOST_IN_A_ROW + 1))
    more = ", and more" if len(first) > _MOST_IN_A_ROW else ""
    return f"{label}: {', '.join(first[:_MOST_IN_A_ROW])}{more}" if first else ""


def _node(node: Node) -> str:
    return f"goal {quote(node.name)}" if node.kind == "goal" else quote(node.name)


def _end(link: Link, node: Node) -> str:
    by = "" if link.source.kind == "goal" else f" (for {quote(link.literal)})"
    return f"{_node(node)} {link.weight:g}{by}"


def _when(condition: Condition) -> str:
    text = " Or ".join(" And ".join(map(str, both)) for both in condition)
    return f"when `{text}`" if text else "at any time"


def _value(value: float | str) -> str:
    return quote(value) if isinstance(value, str) else f"{value:g}"
