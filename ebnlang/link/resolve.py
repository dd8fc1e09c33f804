"""From the parts that the edits have left to a Network, with every reference checked."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ebnlang.link.context import Context
from ebnlang.link.edits import Part, Parts
from ebnlang.link.field_checks import PARAMETER_FIELDS, alternatives, blame_misspelt_field
from ebnlang.link.imports import File
from ebnlang.link.network import (
    Condition,
    Effect,
    Goal,
    Literal,
    Module,
    Mood,
    Network,
    Resource,
    Sensor,
    Use,
)
from ebnlang.link.parameter_blocks import merge_parameters
from ebnlang.source.diagnostic import Label, error
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.occurrences import Namespace
from ebnlang.syntax.tree import Entry, Word

_Made = TypeVar("_Made")


class Assembly:
    def __init__(self, context: Context, parts: Parts, files: list[File]) -> None:
        self._context = context
        self._parts = parts
        self._files = files
        self._file_order = {file.tree.source: file.index for file in files}
        # The first mention of each, among the parts that are kept.
        self._propositions: dict[str, Span] = {}
        self._measures: dict[str, Span] = {}

    def network(self, name: str) -> Network:
        modules = self._each("Module", self._module)
        goals = self._each("Goal", self._goal)
        moods = self._each("Mood", self._mood)
        resources = self._each("Resource", self._resource)
        defined = self._each("Sensor", self._sensor)
        sensors = tuple(sensor for sensor in defined if sensor.name in self._propositions)
        self._check_measures(defined)
        sensed = {sensor.name for sensor in sensors}
        mentions = self._propositions | self._measures
        inputs = sorted(mentions.keys() - sensed, key=lambda name: self._place(mentions[name]))
        parameters = merge_parameters(self._context, self._files)
        beliefs = self._beliefs(inputs)
        return Network(
            modules, goals, tuple(inputs), resources, sensors, moods, parameters, (), name, beliefs
        )

    def _beliefs(self, inputs: list[str]) -> tuple[str, ...] | None:
        stated = [file.tree.beliefs for file in self._files if file.tree.beliefs is not None]
        held = {entry.name.key: not entry.negated for entries in stated for entry in entries}
        kept = (name for name in inputs if name in self._propositions and held.get(fold(name)))
        return tuple(kept) if stated else None

    def _each(self, kind: str, make: Callable[[Part], _Made | None]) -> tuple[_Made, ...]:
        made = []
        for part in self._parts.of_kind(kind):
            since = len(self._context.diagnostics)
            made.append(make(part))
            if part.blamed:
                del self._context.diagnostics[since:]
            blame_misspelt_field(self._context, part.block, since)
        return tuple(item for item in made if item is not None)

    def _place(self, span: Span) -> tuple[int, int]:
        return self._file_order[span.source], span.start

    def _mention(self, mentions: dict[str, Span], word: Word) -> str:
        name = self._context.spelling(Namespace.PROPOSITION, word)
        if name not in mentions or self._place(word.span) < self._place(mentions[name]):
            mentions[name] = word.span
        return name

    def _literal(self, entry: Entry) -> Literal:
        name = self._mention(self._propositions, entry.name)
        return Literal(name, entry.negated, entry.literal_span, entry.name.span)

    def _condition(self, entries: Iterable[Entry]) -> Condition:
        return tuple(tuple(map(self._literal, group)) for group in alternatives(entries))

    def _has(self, part: Part, *keywords: str) -> bool:
        missing = [keyword for keyword in keywords if not part.entries(keyword)]
        if missing:
            kind = part.block.kind
            emptied = part.fields.get(missing[0])
            message = f"{kind.lower()} {quote(part.title)} has no {quoted_listing(missing, 'or')}"
            span = emptied.span if emptied else part.name.span
            hint = f"every {kind} needs {quoted_listing(keywords)}"
            self._context.report(error("missing-field", message, span, hint=hint))
        return not missing

    def _module(self, part: Part) -> Module | None:
        spelling = self._context.spelling
        preconditions = tuple(map(self._literal, part.entries("precondition")))
        effects = tuple(Effect(self._literal(e), _number([e])) for e in part.entries("effects"))
        uses = tuple(
            Use(spelling(Namespace.RESOURCE, entry.name), _number([entry]), entry.span)
            for entry in part.entries("using")
            if self._parts.find("Resource", entry)
        )
        if not self._has(part, "action"):
            return None
        action = part.entries("action")[0].name
        return Module(
            spelling(Namespace.MODULE, part.name.name),
            spelling(Namespace.ACTION, action),
            preconditions,
            effects,
            uses,
            _number(part.entries("priority"), default=0.0),
            part.name.span,
            action.span,
        )

    def _goal(self, part: Part) -> Goal:
        strength = _number(part.entries("strength"))
        context = self._condition(part.entries("context"))
        return Goal(self._literal(part.name), strength, context, part.name.span)

    def _resource(self, part: Part) -> Resource:
        given = part.entries("amount")
        measure = given[0].word if given else None
        amount = self._mention(self._measures, measure) if measure else _number(given)
        name = self._context.spelling(Namespace.RESOURCE, part.name.name)
        return Resource(name, amount, part.name.span, measure.span if measure else None)

    def _sensor(self, part: Part) -> Sensor | None:
        if not self._has(part, "input", "trueAt", "falseAt"):
            self._context.doubt(entry.name.key for entry in (part.name, *part.entries("input")))
            if not part.entries("input"):
                self._context.doubt_one("input")
            return None
        name = self._context.spelling(Namespace.PROPOSITION, part.name.name)
        word = part.entries("input")[0].name
        is_kept = name in self._propositions or word.key == part.name.name.key
        measure = self._mention(self._measures, word) if is_kept else word.text
        true_at, false_at = part.entries("trueAt"), part.entries("falseAt")
        if _number(true_at) == _number(false_at):
            message = f"sensor {quote(name)} has `trueAt` equal to `falseAt`"
            label = Label(true_at[0].span, "the same as this")
            hint = "its truth ramps from one to the other, so they must differ, if only a little"
            self._context.report(error("flat-sensor", message, false_at[0].span, label, hint=hint))
        return Sensor(name, measure, _number(true_at), _number(false_at), part.name.span, word.span)

    def _mood(self, part: Part) -> Mood:
        self._has(part, "when")
        settings = tuple(
            (PARAMETER_FIELDS[entry.name.key], _number([entry]))
            for entry in part.entries("set")
            if entry.name.key in PARAMETER_FIELDS
        )
        strengths = tuple(
            (str(self._literal(entry)), _number([entry]))
            for entry in part.entries("strength")
            if self._parts.find("Goal", entry)
        )
        name = self._context.spelling(Namespace.MOOD, part.name.name)
        return Mood(
            name, self._condition(part.entries("when")), settings, strengths, part.name.span
        )

    def _check_measures(self, sensors: Iterable[Sensor]) -> None:
        sensed = {sensor.name: sensor.span for sensor in sensors}
        for name, span in self._measures.items():
            if other := self._propositions.get(name) or sensed.get(name):
                message = f"{quote(name)} is a proposition, so it cannot be a measure too"
                label = Label(other, "a proposition here")
                hint = "a measure is any number and a proposition is a truth; rename one of them"
                self._context.report(error("measure-clash", message, span, label, hint=hint))


def _number(entries: Iterable[Entry], default: float = 1.0) -> float:
    return next((entry.number.value for entry in entries if entry.number), default)
