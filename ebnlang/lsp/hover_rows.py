"""What a network says of one name: the rows of its hover."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ebnlang.link.graph import CONFLICT, PREDECESSOR, Link, Node, links_of, module_node
from ebnlang.link.network import Condition, Effect, Goal, Literal, Module, Network
from ebnlang.link.parameters import BY_KEY, CHOICES, NAMES, bounds, with_defaults
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.source.names import fold
from ebnlang.source.wording import counted, quote
from ebnlang.syntax.fields import Namespace

_MOST_IN_A_ROW = 12


class HoverRows:
    def __init__(self, network: Network, standard: Vocabulary, text: str) -> None:
        self._network, self._standard = network, standard
        self._text, self._key = text, fold(text)
        self._links = links_of(network)
        families = [(module_node(each.name), each.family) for each in network.modules]
        families += [(Node("goal", each.name), each.family) for each in network.goals]
        # A family that is only a variable, as `action verb` gives, says less than its members.
        self._families = {node: text for node, text in families if text and "(" in text}

    def rows(self, kind: str) -> Iterator[str]:
        by_kind: dict[str, Callable[[], Iterator[str]]] = {
            "goal": self._goal,
            "measure": self._measure,
            "comparison": self._comparison,
            Namespace.PROPOSITION: self._proposition,
            Namespace.MODULE: self._module,
            Namespace.ACTION: self._action,
            Namespace.RESOURCE: self._resource,
            Namespace.MOOD: self._mood,
            Namespace.PARAMETER: self._parameter,
        }
        return by_kind.get(kind, lambda: iter(()))()

    def _is(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) == self._key

    def _parts(self, label: str, parts: Iterable[tuple[Node, str]]) -> str:
        """A row of parts, each with words to follow it. A family is listed once."""
        groups: dict[Node, list[tuple[Node, str]]] = defaultdict(list)
        for node, words in parts:
            groups[node._replace(name=self._families.get(node, node.name))].append((node, words))
        items = []
        for family, group in groups.items():
            if (count := len({node for node, _ in group})) == 1:
                items += [f"{_node(node)}{words}" for node, words in group]
            else:
                shared = group[0][1] if len({words for _, words in group}) == 1 else ""
                items.append(f"{_node(family)}{shared} ({count:,} of them)")
        return row(label, items)

    def _modules(self, label: str, modules: Iterable[Module]) -> str:
        return self._parts(label, ((module_node(each.name), "") for each in modules))

    def _goals(self, label: str, goals: Iterable[Goal]) -> str:
        return self._parts(label, ((Node("goal", each.name), "") for each in goals))

    def _goal(self) -> Iterator[str]:
        for goal in (each for each in self._network.goals if self._is(each.name)):
            yield f"strength {_value(goal.strength)}, relevant {_when(goal.context)}"
            yield from self._leaving(Node("goal", goal.name))

    def _module(self) -> Iterator[str]:
        for module in (each for each in self._network.modules if self._is(each.name)):
            yield f"runs {quote(module.action)} {_when((module.preconditions,))}"
            if module.declares_cost:
                yield f"cost {_value(module.cost)}"
            if module.cooldown:
                yield f"cooldown {counted(module.cooldown, 'cycle')}"
            yield row("effects", map(_effect, module.effects))
            yield row("changes", (f"{quote(c)} {c.expectation:g}" for c in module.changes))
            written = {each.literal for each in module.effects}
            implied = (each for each in self._links.effects(module) if each.literal not in written)
            yield row("and so works toward", map(_effect, implied))
            yield row("uses", (f"{quote(use.resource)} {use.amount:g}" for use in module.uses))
            node = module_node(module.name)
            for label, kind in ("excited by", PREDECESSOR), ("inhibited by", CONFLICT):
                links = (link for link in self._links.entering(node) if link.kind == kind)
                yield self._parts(label, ((link.source, _weight(link)) for link in links))
            yield from self._leaving(node)

    def _leaving(self, node: Node) -> Iterator[str]:
        for label, kind in ("excites", PREDECESSOR), ("inhibits", CONFLICT):
            links = (link for link in self._links.leaving(node) if link.kind == kind)
            yield self._parts(label, ((link.target, _weight(link)) for link in links))

    def _measure(self) -> Iterator[str]:
        network = self._network
        yield from self._sensors()
        yield row("the amount of", (quote(r.name) for r in network.resources if self._is(r.amount)))
        yield self._modules("the cost of", (m for m in network.modules if self._is(m.cost)))
        yield self._goals("the strength of", (g for g in network.goals if self._is(g.strength)))
        yield from self._supplier()
        readers = [(module_node(m.name), m.preconditions) for m in network.modules]
        readers += [
            (Node("goal", g.name), (g.condition, *chain(*g.context))) for g in network.goals
        ]
        readers += [(Node("mood", m.name), tuple(chain(*m.when))) for m in network.moods]
        yield self._parts(
            "compared by",
            (
                (node, f" {quote(each)}")
                for node, literals in readers
                for each in dict.fromkeys(literals)
                if self._compares(each)
            ),
        )
        yield self._parts("changed by", self._changes())

    def _changes(self) -> Iterator[tuple[Node, str]]:
        for module in self._network.modules:
            changes = [str(each) for each in module.changes if self._is(each.measure)]
            changes += [str(e.literal) for e in module.effects if self._compares(e.literal)]
            yield from ((module_node(module.name), f" {quote(each)}") for each in changes)

    def _compares(self, literal: Literal) -> bool:
        return literal.comparison is not None and self._is(literal.comparison.measure)

    def _sensors(self) -> Iterator[str]:
        sensors = [s for s in self._network.sensors if self._is(s.name) or self._is(s.measure)]
        for each in sensors[:_MOST_IN_A_ROW]:
            ramp = f"true at {each.true_at:g}, false at {each.false_at:g}"
            if points := row("through", (f"{truth:g} at {at:g}" for at, truth in each.through)):
                ramp += f"; {points}"
            if each.latch:
                ramp += "; a latch, so it stays as it is in between"
            yield f"sensor {quote(each.name)} reads {quote(each.measure)}: {ramp}"
        if len(sensors) > _MOST_IN_A_ROW:
            yield "and more sensors"

    def _supplier(self) -> Iterator[str]:
        if any(map(self._is, self._standard.measures)):
            yield "a standard measure"
        elif any(map(self._is, self._network.inputs)):
            yield "an input, which the host supplies"

    def _proposition(self) -> Iterator[str]:
        yield from self._sensors()
        yield from self._supplier()
        yield from self._truth(self._network.givable)

    def _comparison(self) -> Iterator[str]:
        return self._truth(self._network.comparisons)

    def _truth(self, spellings: Iterable[str]) -> Iterator[str]:
        network, links = self._network, self._links
        true = Literal(next(filter(self._is, spellings), self._text))
        for literal, truth in (true, "true"), (true.opposite, "false"):
            makers = (
                (module_node(module.name), self._making(module, literal))
                for module in links.makers(literal)
            )
            yield self._parts(f"made {truth} by", makers)
            needers = [Node("goal", str(literal))] if literal in links.goals else []
            needers += [module_node(module.name) for module in links.needers.get(literal, ())]
            yield self._parts(f"needed {truth} by", ((node, "") for node in needers))
        yield self._goals("in the context of", (g for g in network.goals if self._is_in(g.context)))
        yield row("decides the mood", (quote(m.name) for m in network.moods if self._is_in(m.when)))

    def _making(self, module: Module, literal: Literal) -> str:
        effect = next(each for each in self._links.effects(module) if each.literal == literal)
        step = "" if effect.step is None else f" (by {effect.step:g} a run)"
        return f" {effect.expectation:g}{step}"

    def _is_in(self, condition: Condition) -> bool:
        return any(self._is(literal.proposition) for both in condition for literal in both)

    def _action(self) -> Iterator[str]:
        if any(map(self._is, self._standard.actions)):
            yield "a standard action"
        yield self._modules("run by", (m for m in self._network.modules if self._is(m.action)))

    def _resource(self) -> Iterator[str]:
        for resource in (each for each in self._network.resources if self._is(each.name)):
            yield f"amount {_value(resource.amount)}"
            links = self._links.entering(Node("resource", resource.name))
            yield self._parts("used by", ((link.source, f" {link.weight:g}") for link in links))

    def _mood(self) -> Iterator[str]:
        for mood in (each for each in self._network.moods if self._is(each.name)):
            yield f"holds {_when(mood.when)}"
            yield row("sets", (f"`{NAMES[field]}` {value:g}" for field, value in mood.settings))
            yield row("strengths", (f"{quote(goal)} {value:g}" for goal, value in mood.strengths))

    def _parameter(self) -> Iterator[str]:
        if field := BY_KEY.get(self._key):
            given = self._network.parameters
            defaults = with_defaults(spreading="local" if field == "spreading" else given.spreading)
            here, default = getattr(given, field), getattr(defaults, field)
            yield f"{_value(here)} in this network, and {_value(default)} by default"
            low, high = bounds(field)
            yield row("one of", map(quote, CHOICES.get(field, ()))) or f"from {low:g} to {high:g}"


def row(label: str, items: Iterable[str]) -> str:
    first = list(islice(items, _MOST_IN_A_ROW + 1))
    more = ", and more" if len(first) > _MOST_IN_A_ROW else ""
    return f"{label}: {', '.join(first[:_MOST_IN_A_ROW])}{more}" if first else ""


def _node(node: Node) -> str:
    return quote(node.name) if node.kind == "module" else f"{node.kind} {quote(node.name)}"


def _weight(link: Link) -> str:
    by = "" if link.source.kind == "goal" else f" (for {quote(link.literal)})"
    return f" {link.weight:g}{by}"


def _effect(effect: Effect) -> str:
    return f"{quote(effect.literal)} {effect.expectation:g}"


def _when(condition: Condition) -> str:
    text = " Or ".join(" And ".join(map(str, both)) for both in condition)
    return f"when `{text}`" if text else "at any time"


def _value(value: float | str) -> str:
    return quote(value) if isinstance(value, str) else f"{value:g}"
