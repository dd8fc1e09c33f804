"""From the parts that the edits have left to a Network, with every reference checked."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from ebnlang.link.context import Context
from ebnlang.link.curves import curve_errors
from ebnlang.link.edits import Part, Parts
from ebnlang.link.field_checks import (
    alternatives,
    blame_missing_colon,
    blame_misspelt_field,
    number_in,
)
from ebnlang.link.imports import File
from ebnlang.link.network import (
    Change,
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
from ebnlang.syntax.tree import Entry, Relation, Word, occurrences

_COMMENT = re.compile(r"(?:(?<!\))#|//).*")
_OPERATOR = re.compile("[<>]=?")
_AROUND_MARKS = re.compile("(?<=[(,]) | (?=[,)])")
_Made = TypeVar("_Made")


class Resolver:
    def __init__(self, context: Context, parts: Parts, files: list[File]) -> None:
        self._context = context
        self._parts = parts
        self._files = files
        self._file_order = {file.tree.source: file.index for file in files}
        # The rounds of a For share their spans, so in such a file words are ordered by the tree.
        self._turns = {
            id(found.word): turn
            for file in files
            if file.tree.loops
            for turn, found in enumerate(occurrences(file.tree))
        }
        # The first mention of each, among the parts that are kept.
        self._propositions: dict[str, Word] = {}
        self._measures: dict[str, Word] = {}
        self._relations: dict[Span, Relation] = {}  # by the span of the measure
        self._families: dict[Span, str] = {}  # by the span of the block
        self._family_counts: Counter[tuple[Kind, str]] = Counter()
        self.dropped_sensors: list[Sensor] = []

    def network(self, name: str) -> Network:
        modules = self._each(Kind.MODULE, self._module)
        goals = self._each(Kind.GOAL, self._goal)
        moods = self._each(Kind.MOOD, self._mood)
        resources = self._each(Kind.RESOURCE, self._resource)
        defined = self._each(Kind.SENSOR, self._sensor)
        sensors = tuple(sensor for sensor in defined if sensor.name in self._propositions)
        self.dropped_sensors = [each for each in defined if each.name not in self._propositions]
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

    def _place(self, word: Word) -> tuple[int, int]:
        return self._file_order[word.span.source], self._turns.get(id(word), word.span.start)

    def _mention(self, mentions: dict[str, Word], word: Word) -> str:
        name = self._context.spelling(Namespace.PROPOSITION, word)
        if name not in mentions or self._place(word) < self._place(mentions[name]):
            mentions[name] = word
        return name

    def _literal(self, entry: Entry) -> Literal:
        if entry.relation:
            name = f"{self._related(entry, entry.relation)} {entry.relation}"
        else:
            name = self._mention(self._propositions, entry.name)
        return Literal(name, entry.negated, entry.literal_span, entry.name.span)

    def _related(self, entry: Entry, relation: Relation) -> str:
        """The measure of a comparison or a change."""
        self._relations[entry.name.span] = relation
        return self._mention(self._measures, entry.name)

    def _family(self, part: Part) -> str | None:
        if not part.block.in_loop:
            return None
        if part.block.span not in self._families:
            # Spaced as `ebn fmt` would, so that formatting a file changes nothing that is stored.
            written = _OPERATOR.sub(r" \g<0> ", _COMMENT.sub("", part.name.span.text))
            name = _AROUND_MARKS.sub("", " ".join(written.split())).replace(",", ", ")
            self._family_counts[part.block.kind, name] += 1
            count = self._family_counts[part.block.kind, name]
            self._families[part.block.span] = name if count == 1 else f"{name}#{count}"
        return self._families[part.block.span]

    def _value(self, part: Part, spec: FieldSpec) -> Any:
        entries = part.entries(spec)
        match spec.shape:
            case Shape.NAME | Shape.NUMBER | Shape.NUMBER_OR_NAME:
                if not entries or not spec.namespace:
                    return number_in(part.fields.get(spec), spec)
                if spec.is_measure:
                    return self._mention(self._measures, entries[0].name)
                return self._context.spelling(spec.namespace, entries[0].name)
            case Shape.FLAG:
                return bool(number_in(part.fields[spec], spec))
            case Shape.POINTS:
                return tuple(sorted((float(e.name.text), number_in(e, spec)) for e in entries))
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
        effects, changes = [], []
        for entry, expectation in values.get("effects", ()):
            if (relation := entry.relation) and relation.is_change:
                amount = relation.number.value * (1 if relation.operator == "+=" else -1) + 0.0
                measure = self._related(entry, relation)
                changes.append(Change(measure, amount, expectation, entry.name.span))
            else:
                effects.append(Effect(self._literal(entry), expectation))
        values |= {"effects": tuple(effects), "changes": tuple(changes)}
        values |= {"cooldown": int(values.get("cooldown", 0)), "family": self._family(part)}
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
        measure_span = next((entry.span for entry in part.entries(fields.STRENGTH)), None)
        return Goal(**self._values(part), measure_span=measure_span, family=self._family(part))

    def _resource(self, part: Part) -> Resource:
        measure_span = next((entry.span for entry in part.entries(fields.AMOUNT)), None)
        return Resource(**self._values(part), measure_span=measure_span, family=self._family(part))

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
        sensor = Sensor(**values, measure=measure, measure_span=word.span)
        if sensor.through and sensor.true_at != sensor.false_at:
            self._context.diagnostics += islice(curve_errors(sensor, part), 1)
        return sensor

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
        sensed = {sensor.name: sensor for sensor in sensors}
        for name, (_, _, span) in self._measures.items():
            sensor, word = sensed.get(name), self._propositions.get(name)
            if other := word.span if word else sensor and sensor.span:
                message, hint = _clash(name, self._relations.get(span), sensor)
                label = Label(other, "a proposition here")
                self._context.report(error("measure-clash", message, span, label, hint=hint))


def _clash(name: str, relation: Relation | None, sensor: Sensor | None) -> tuple[str, str]:
    if relation is None:
        hint = "a measure is any number and a proposition is a truth; rename one of them"
        return f"{quote(name)} is a proposition, so it cannot be a measure too", hint
    verb = "change" if relation.is_change else "compare"
    hint = f"write {quote(name)} or {quote(f'Not {name}')} alone, or {verb} a measure"
    hint += f", such as its sensor's input, {quote(sensor.measure)}" if sensor else ""
    return f"{quote(name)} is a proposition, and `{relation.operator}` {verb}s a measure", hint
