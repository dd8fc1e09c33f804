"""The one versioned JSON form of a Network, which .ebnc files, traces and pickles all carry.

A part is an object with a key for each of its fields, so its schema comes from the table of
fields. msgspec checks types and ranges, and `validate` the references between parts.
"""

import dataclasses
import json
import math
import re
import sys
import typing
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Annotated, Any

from msgspec import NODEFAULT, Meta, Struct, ValidationError, convert, defstruct
from msgspec.json import decode

from ebnlang.link import network as parts
from ebnlang.link import parameters
from ebnlang.link.network import COMPARISONS, Literal, Network, comparison_in
from ebnlang.link.validate import validate
from ebnlang.source import limits
from ebnlang.source.errors import UserError
from ebnlang.source.gc_pause import gc_paused
from ebnlang.source.names import is_name
from ebnlang.source.wording import MOST_QUOTED, quote, too_new
from ebnlang.syntax import fields
from ebnlang.syntax.fields import FIELDS, FieldSpec, Kind, Range, Shape

FORMAT = "ebnlang-network"
VERSION = max(*(spec.since for spec in fields.SPECS), *parameters.SINCE.values())

# A stored number that msgspec refuses if it is infinite or NaN.
Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]

# A network is named for its file. A byte of that name which is not UTF-8 is stored as half of a
# surrogate pair, and msgspec refuses those.
_UNDECODED_BYTE = re.compile(rb"\\udc(?<!\\ud[89ab]..\\udc)[89a-f].")
_LONGEST_FILE_NAME = 255

_PARTS: dict[str, tuple[Kind, Any]] = {
    "goals": (Kind.GOAL, parts.Goal),
    "modules": (Kind.MODULE, parts.Module),
    "resources": (Kind.RESOURCE, parts.Resource),
    "sensors": (Kind.SENSOR, parts.Sensor),
    "moods": (Kind.MOOD, parts.Mood),
}


def _name(text: str) -> str:
    if len(text) > limits.SOURCE_BYTES.most or not is_name(text):
        raise ValueError(f"{quote(repr(text[:MOST_QUOTED]))} is not a name")
    return text


def _literal(text: str) -> Literal:
    name = text.removeprefix("Not ") if text.count(" ") % 2 else text
    if name.count(" ") == 2 and (found := comparison_in(name)):
        _name(found.measure)
        if found.operator in COMPARISONS and math.isfinite(found.number) and str(found) == name:
            return Literal(name, name != text)
    return Literal(_name(name), name != text)


def _parameter(name: str) -> str:
    if name not in parameters.FIELDS:
        raise ValueError(f"{quote(name)} is not a parameter")
    return parameters.FIELDS[name]


def _number(allowed: Range | None, kind: type = float) -> Any:
    """The type of a finite number in that range."""
    if allowed is None:
        return Finite
    lower = "gt" if allowed.excludes_low else "ge"
    high = min(allowed.high, sys.float_info.max)
    return Annotated[kind, Meta(**{lower: kind(allowed.low)}, le=kind(high))]


def _schema(spec: FieldSpec) -> Any:
    number = _number(spec.range, int if spec.range and spec.range.is_whole else float)
    match spec.shape:
        case Shape.FLAG:
            return bool
        case Shape.POINTS:
            return list[tuple[Finite, number]]  # type: ignore[valid-type]
        case Shape.NAME | Shape.LITERAL:
            return str
        case Shape.NUMBER:
            return number
        case Shape.NUMBER_OR_NAME:
            return number | str
        case Shape.CONJUNCTION:
            return list[str]
        case Shape.CONDITION:
            return list[list[str]]
        case Shape.NAME_NUMBERS | Shape.LITERAL_NUMBERS:
            return list[tuple[str, number]]  # type: ignore[valid-type]


# Version 2's keys for what is no field of its own.
_CHANGES = "changes", list[tuple[str, Finite, _number(fields.EFFECTS.range)]] | None, None  # type: ignore[misc]
_FAMILY = "family", str | None, None
_OTHER_KEYS: dict[Kind, list[Any]] = {
    Kind.MODULE: [_CHANGES, _FAMILY],
    Kind.GOAL: [_FAMILY],
    Kind.RESOURCE: [_FAMILY],
}


def _list_of(kind: Kind) -> Any:
    """A field that a later version added may be left out."""
    specs = FIELDS[kind].values()
    keys = [(spec.keyword, _schema(spec), NODEFAULT if spec.since == 1 else None) for spec in specs]
    return list[defstruct(kind, keys + _OTHER_KEYS.get(kind, []), kw_only=True)]  # type: ignore[misc]


_Cycles = _number(fields.AFTER.range, int)


class _Head(Struct):
    format: typing.Literal["ebnlang-network"]
    version: int | float | str | None = None  # a wrong one is damage, not another format


class _Step(Struct, rename={"passed_over": "not", "cycles": "for"}):
    """It has `given`, or `after`, or the other three."""

    given: list[tuple[str, Finite]] | None = None
    after: _Cycles | None = None  # type: ignore[valid-type]
    expect: list[str] | None = None
    passed_over: list[str] | None = None
    cycles: _Cycles | None = None  # type: ignore[valid-type]


class _Scenario(Struct):
    name: str
    steps: list[_Step]


class _Rule(Struct, rename={"passed_over": "not"}):
    name: str
    when: list[list[str]]
    expect: list[str]
    passed_over: list[str]
    within: _number(fields.WITHIN.range, int)  # type: ignore[valid-type]
    sensors: _list_of(Kind.SENSOR)  # type: ignore[valid-type]


_Form = defstruct(
    "Network",
    [
        ("name", str),
        ("inputs", list[str]),
        ("parameters", dict[typing.Literal[tuple(parameters.FIELDS)], float | str]),  # type: ignore[misc]
        *((key, _list_of(kind)) for key, (kind, _) in _PARTS.items()),
        ("scenarios", list[_Scenario]),
        ("beliefs", list[str] | None, None),
        ("rules", list[_Rule], []),
    ],
)


def to_json(network: Network) -> dict[str, Any]:
    """Plain data for `json.dumps`. Whatever has an order is a list, so keys may be sorted.

    Its version is the oldest that has all the fields in use.
    """
    written = {key: _write_parts(getattr(network, key), *_PARTS[key]) for key in _PARTS}
    used = (FIELDS[_PARTS[k][0]].get(name) for k in written for name in set().union(*written[k]))
    settings = parameters.stored(network.parameters)
    versions = [parameters.SINCE.get(parameters.FIELDS[name], 1) for name in settings]
    is_measured = any(isinstance(goal.strength, str) for goal in network.goals)
    if network.comparisons or is_measured or network.rules:
        versions.append(2)
    return {
        "format": FORMAT,
        "version": max(*versions, *(spec.since if spec else 2 for spec in used)),
        "name": network.name,
        "inputs": list(network.inputs),
        "parameters": settings,
        **written,
        "scenarios": [
            {"name": s.name, "steps": list(map(_write_step, s.steps))} for s in network.scenarios
        ],
        **({} if network.beliefs is None else {"beliefs": list(network.beliefs)}),
        **({"rules": list(map(_write_rule, network.rules))} if network.rules else {}),
    }


def from_json(data: Any, trusted: bool = False) -> Network:
    """The inverse of `to_json`. Unless trusted, what the linker could not make is a UserError."""
    return _read(partial(convert, data), trusted)


def from_json_text(text: bytes) -> Network:
    """Makes only what the schema expects, so a wrong text is refused before it takes memory."""
    if (encoding := json.detect_encoding(text)) != "utf-8":
        text = text.decode(encoding).encode()
    text = _UNDECODED_BYTE.sub(rb"\\ufffd", text, count=_LONGEST_FILE_NAME)
    return _read(lambda schema: decode(text, type=schema), trusted=False)


def _read(read_as: Callable[[Any], Any], trusted: bool) -> Network:
    try:
        version = read_as(_Head).version
    except ValidationError as error:
        raise UserError("this is not a network in ebnlang's JSON form") from error
    try:
        if (number := convert(version, int)) > VERSION:
            raise UserError(too_new("the network's JSON form", number, VERSION))
        with gc_paused():
            form = read_as(_Form)
            if not trusted:
                _check_counts(form)
            network = _read_network(form)
            if not trusted:
                validate(network)
    except ValueError as error:  # msgspec's errors too
        raise UserError(f"the network is damaged: {error}") from error
    return network


def _check_counts(form: Any) -> None:
    """Before the parts are made, which takes far longer than reading them did."""
    conditions = chain(
        (goal.context for goal in form.goals),
        (each.when for each in chain(form.moods, form.rules)),
    )
    literals = sum(len(module.precondition) + len(module.effects) for module in form.modules)
    literals += sum(len(both) or 1 for either in conditions for both in either)
    for limit, size in (
        (limits.MODULES, len(form.modules)),
        (limits.GOALS, len(form.goals)),
        (limits.LITERALS, literals),
    ):
        if size > limit.most:
            raise ValueError(limit.refusal)
    # A literal, a change, a module's cost, a goal's strength or a resource's amount names each.
    most_inputs = 2 * limits.LITERALS.most + len(form.modules + form.goals) + len(form.resources)
    if len(form.inputs) > most_inputs:
        raise ValueError("it has more inputs than its parts could read")


def _read_network(form: Any) -> Network:
    settings = {_parameter(name): value for name, value in form.parameters.items()}
    return Network(
        **{key: _read_parts(getattr(form, key), *_PARTS[key]) for key in _PARTS},
        inputs=tuple(map(_name, form.inputs)),
        parameters=parameters.Parameters(**settings),
        scenarios=tuple(
            parts.Scenario(_name(each.name), tuple(map(_read_step, each.steps)))
            for each in form.scenarios
        ),
        name=form.name,
        beliefs=None if form.beliefs is None else tuple(form.beliefs),
        rules=tuple(map(_read_rule, form.rules)),
    )


def _write_parts(some: Iterable[Any], kind: Kind, part_class: Any) -> list[dict[str, Any]]:
    """A later field is left out at its default, so that a network without it keeps its form."""
    specs = {spec.stored_as: spec for spec in FIELDS[kind].values()}
    kept = [(specs[f.name], f.default) for f in dataclasses.fields(part_class) if f.name in specs]
    return [
        {
            spec.keyword: _write_value(value, spec)
            for spec, default in kept
            if (value := getattr(part, spec.stored_as)) != default or spec.since == 1
        }
        | {
            key: _write_value(value, fields.EFFECTS)
            for key, _, _ in _OTHER_KEYS.get(kind, ())
            if (value := getattr(part, key))
        }
        for part in some
    ]


def _read_parts(some: Iterable[Any], kind: Kind, part_class: Any) -> Any:
    return tuple(part_class(**dict(_read_part(each, kind))) for each in some)


def _read_part(form: Any, kind: Kind) -> Iterator[tuple[str, Any]]:
    for spec in FIELDS[kind].values():
        if (value := getattr(form, spec.keyword)) is not None:
            yield spec.stored_as, _read_value(value, spec)
    if changes := getattr(form, "changes", None):
        yield "changes", tuple(parts.Change(_name(name), *numbers) for name, *numbers in changes)
    if family := getattr(form, "family", None):
        if not family.isprintable():
            raise ValueError(f"{quote(repr(family[:MOST_QUOTED]))} is not the name of a family")
        yield "family", family


def _write_value(value: Any, spec: FieldSpec) -> Any:
    match value:
        case Literal():
            return str(value)
        case parts.Effect(first, number) | parts.Use(first, number):
            return [str(first), number]
        case parts.Change(measure, amount, expectation):
            return [measure, amount, expectation]
        case str(field), number if spec is fields.SET:
            return [parameters.NAMES[field], number]
        case tuple():
            return [_write_value(item, spec) for item in value]
    return value


def _read_value(data: Any, spec: FieldSpec) -> Any:
    match data:
        case str():
            return _literal(data) if spec.takes_not else _name(data)
        case list():
            return tuple(_read_value(item, spec) for item in data)
        case name, number if spec is fields.EFFECTS:
            return parts.Effect(_literal(name), number)
        case name, number if spec is fields.USING:
            return parts.Use(name, number)
        case name, number if spec is fields.SET:
            return _parameter(name), number
    return data


def _write_rule(rule: parts.Rule) -> dict[str, Any]:
    return {
        "name": rule.name,
        "when": _write_value(rule.when, fields.RULE_WHEN),
        "expect": list(rule.selected),
        "not": list(rule.passed_over),
        "within": rule.within,
        "sensors": _write_parts(rule.sensors, *_PARTS["sensors"]),
    }


def _read_rule(form: _Rule) -> parts.Rule:
    when = _read_value(form.when, fields.RULE_WHEN)
    expected = tuple(form.expect), tuple(form.passed_over)
    sensors = _read_parts(form.sensors, *_PARTS["sensors"])
    return parts.Rule(_name(form.name), when, *expected, form.within, sensors)


def _write_step(step: parts.Step) -> dict[str, Any]:
    match step:
        case parts.Given(values):
            return {"given": list(map(list, values))}
        case parts.After(cycles):
            return {"after": cycles}
        case parts.Expect(selected, passed_over, cycles):
            return {"expect": list(selected), "not": list(passed_over), "for": cycles}


def _read_step(step: _Step) -> parts.Step:
    match step:
        case _Step(given=list(values)):
            return parts.Given(tuple(values))
        case _Step(after=int(cycles)):
            return parts.After(cycles)
        case _Step(expect=list(selected), passed_over=list(passed_over), cycles=int(cycles)):
            return parts.Expect(tuple(selected), tuple(passed_over), cycles)
    raise ValueError("a step of a scenario needs `given`, or `after`, or `expect`, `not` and `for`")
