"""From the parts that the edits have left to a Network, with every reference checked."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ebnlang.link.context import Context
from ebnlang.link.edits import Part, Parts
from ebnlang.link.field_checks import (
    alternatives,
    blame_missing_colon,
    blame_misspelt_field,
    number_in,
)
from ebnlang.link.imports import File
from ebnlang.link.network import (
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
from ebnlang.link.parameters import BY_KEY
from ebnlang.source.diagnostic import Label, error
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax import fields
from ebnlang.syntax.fields import FIELDS, FieldSpec, Kind, Namespace, Shape
from ebnlang.syntax.tree import Entry, Word

_Made = TypeVar("_Made")


class Resolver:
    def __init__(self, context: Context, parts: Parts, files: list[File]) -> None:
        self._context = context
        self._parts = parts
        self._files = files
        self._file_order = {file.tree.source: file.index for file in files}
        # The first mention of each, among the parts that are kept.
        self._propositions: dict[str, Span] = {}
        self._measures: dict[str, Span] = {}

    def network(self, name: str) -> Network:
        modules = self._each(Kind.MODULE, self._module)
        goals = self._each(Kind.GOAL, self._goal)
        moods = self._each(Kind.MOOD, self._mood)
        resources = self._each(Kind.RESOURCE, self._resource)
        defined = self._each(Kind.SENSOR, self._sensor)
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

    def _each(self, kind: Kind, make: Callable[[Part], _Made | None]) -> tuple[_Made, ...]:
        made = []
        for part in self._parts.of_kind(kind):
            since = len(self._context.diagnostics)
            made.append(make(part))
            if part.blamed:
                del self._context.diagnostics[since:]
            blame_misspelt_field(self._context, part.block, since)
            if len(self._context.diagnostics) > since:
                blame_missing_colon(self._context, part.edited_fields(), FIELDS[kind], since)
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

    def _value(self, part: Part, spec: FieldSpec) -> Any:
        entries = part.entries(spec)
        match spec.shape:
            case Shape.NAME | Shape.NUMBER | Shape.NUMBER_OR_NAME:
                if not entries or not spec.namespace:
                    return number_in(part.fields.get(spec), spec)
                if spec.is_measure:
                    return self._mention(self._measures, entries[0].name)
                return self._context.spelling(spec.namespace, entries[0].name)
            case Shape.LITERAL:
                return self._literal(entries[0])
            case Shape.CONJUNCTION:
                return tuple(map(self._literal, entries))
            case Shape.CONDITION:
                return tuple(tuple(map(self._literal, both)) for both in alternatives(entries))
            case Shape.NAME_NUMBERS | Shape.LITERAL_NUMBERS:
                kind = spec.refers_to
                kept = (entry for entry in entries if not kind or self._parts.find(kind, entry))
                return [(entry, number_in(entry, spec)) for entry in kept]

    def _values(self, part: Part, left_out: FieldSpec | None = None) -> dict[str, Any]:
        """The arguments of the part's class. A list of names with numbers is left as pairs."""
        values = {
            spec.stored_as: self._value(part, spec)
            for spec in FIELDS[part.block.kind].values()
            if spec is not left_out and part.has(spec)
        }
        return values | {"span": part.name.span}

    def _is_complete(self, part: Part) -> bool:
        required = [spec for spec in FIELDS[part.block.kind].values() if spec.required]
        if missing := [spec for spec in required if not part.has(spec)]:
            emptied = part.fields.get(missing[0])
            message = f"{part.subject} has no {quoted_listing([s.keyword for s in missing], 'or')}"
            span = emptied.span if emptied else part.name.span
            hint = f"every {part.block.kind} needs {quoted_listing([s.keyword for s in required])}"
            self._context.report(error("missing-field", message, span, hint=hint))
        return not missing

    def _module(self, part: Part) -> Module | None:
        values, spelling = self._values(part), self._context.spelling
        values["effects"] = tuple(
            Effect(self._literal(entry), number) for entry, number in values.get("effects", ())
        )
        values["uses"] = tuple(
            Use(spelling(Namespace.RESOURCE, entry.name), number, entry.span)
            for entry, number in values.get("uses", ())
        )
        if not self._is_complete(part):
            return None
        if part.has(fields.COST):
            cost = part.fields[fields.COST]
            values["cost_span"] = (cost.number or cost.entries[0]).span
        return Module(**values, action_span=part.entries(fields.ACTION)[0].span)

    def _goal(self, part: Part) -> Goal:
        return Goal(**self._values(part))

    def _resource(self, part: Part) -> Resource:
        measure_span = next((entry.span for entry in part.entries(fields.AMOUNT)), None)
        return Resource(**self._values(part), measure_span=measure_span)

    def _sensor(self, part: Part) -> Sensor | None:
        if not self._is_complete(part):
            self._context.excuse(
                entry.name.key for entry in (part.name, *part.entries(fields.INPUT))
            )
            if not part.has(fields.INPUT):
                self._context.excuse_one("input")
            return None
        values = self._values(part, left_out=fields.INPUT)
        name, word = values["name"], part.entries(fields.INPUT)[0].name
        # A sensor that nothing reads is dropped, so its measure must not become an input.
        is_kept = name in self._propositions or word.key == part.name.name.key
        measure = self._value(part, fields.INPUT) if is_kept else word.text
        true_at, false_at = (part.fields[spec].number for spec in (fields.TRUE_AT, fields.FALSE_AT))
        if true_at and false_at and true_at.value == false_at.value:
            message = f"sensor {quote(name)} has `trueAt` equal to `falseAt`"
            label = Label(true_at.span, "the same as this")
            hint = "its truth ramps from one to the other, so they must differ, if only a little"
            self._context.report(error("flat-sensor", message, false_at.span, label, hint=hint))
        return Sensor(**values, measure=measure, measure_span=word.span)

    def _mood(self, part: Part) -> Mood:
        self._is_complete(part)
        values = self._values(part)
        values.setdefault("when", ())
        values["settings"] = tuple(
            (BY_KEY[entry.name.key], number)
            for entry, number in values.get("settings", ())
            if entry.name.key in BY_KEY
        )
        values["strengths"] = tuple(
            (str(self._literal(entry)), number) for entry, number in values.get("strengths", ())
        )
        return Mood(**values)

    def _check_measures(self, sensors: Iterable[Sensor]) -> None:
        sensed = {sensor.name: sensor.span for sensor in sensors}
        for name, span in self._measures.items():
            if other := self._propositions.get(name) or sensed.get(name):
                message = f"{quote(name)} is a proposition, so it cannot be a measure too"
                label = Label(other, "a proposition here")
                hint = "a measure is any number and a proposition is a truth; rename one of them"
                self._context.report(error("measure-clash", message, span, label, hint=hint))
