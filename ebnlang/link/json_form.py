"""The one versioned JSON form of a Network, which .ebnc files, traces and pickles all carry.

A part is an object with a key for each of its fields, so its schema comes from the table of
fields. msgspec checks types and ranges, and `validate` the references between parts.
"""

import dataclasses
import sys
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import NODEFAULT, Meta, Struct, convert, defstruct

from ebnlang.link import network as parts
from ebnlang.link import parameters
from ebnlang.link.network import Literal, Network
from ebnlang.link.validate import validate
from ebnlang.source.errors import UserError
from ebnlang.source.names import is_name
from ebnlang.source.wording import quote, too_new
from ebnlang.syntax import fields
from ebnlang.syntax.fields import FIELDS, SPECS, FieldSpec, Kind, Range, Shape

FORMAT = "ebnlang-network"
VERSION = max(spec.since for spec in SPECS)

_PARTS: dict[str, tuple[Kind, Any]] = {
    "goals": (Kind.GOAL, parts.Goal),
    "modules": (Kind.MODULE, parts.Module),
    "resources": (Kind.RESOURCE, parts.Resource),
    "sensors": (Kind.SENSOR, parts.Sensor),
    "moods": (Kind.MOOD, parts.Mood),
}


def _name(text: str) -> str:
    if not is_name(text):
        raise ValueError(f"{quote(repr(text))} is not a name")
    return text


def _literal(text: str) -> Literal:
    name = text.removeprefix("Not ")
    return Literal(_name(name), name != text)


def _parameter(name: str) -> str:
    if name not in parameters.FIELDS:
        raise ValueError(f"{quote(name)} is not a parameter")
    return parameters.FIELDS[name]


def _number(allowed: Range | None, kind: type = float) -> Any:
    """The type of a finite number in that range."""
    largest = sys.float_info.max
    low, high = (allowed.low, min(allowed.high, largest)) if allowed else (-largest, largest)
    lower = "gt" if allowed and allowed.excludes_low else "ge"
    return Annotated[kind, Meta(**{lower: kind(low)}, le=kind(high))]


class _Codec(NamedTuple):
    schema: Any
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _list_of(item: _Codec) -> _Codec:
    schema: Any = list[item.schema]  # type: ignore[name-defined]
    return _Codec(
        schema, lambda items: [*map(item.write, items)], lambda data: (*map(item.read, data),)
    )


# How to write and to read one entry, in each list of names with numbers.
_PAIRS: dict[FieldSpec, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    fields.EFFECTS: (
        lambda effect: [str(effect.literal), effect.expectation],
        lambda pair: parts.Effect(_literal(pair[0]), pair[1]),
    ),
    fields.USING: (lambda use: [use.resource, use.amount], lambda pair: parts.Use(*pair)),
    fields.SET: (
        lambda pair: [parameters.NAMES[pair[0]], pair[1]],
        lambda pair: (_parameter(pair[0]), pair[1]),
    ),
    fields.STRENGTHS: (list, tuple),
}


def _codec(spec: FieldSpec) -> _Codec:
    number, literal = _number(spec.range), _Codec(str, str, _literal)
    match spec.shape:
        case Shape.NAME:
            return _Codec(str, str, _name)
        case Shape.NUMBER:
            return _Codec(number, lambda value: value, float)
        case Shape.NUMBER_OR_NAME:
            return _Codec(number | str, lambda v: v, lambda v: _name(v) if type(v) is str else v)
        case Shape.LITERAL:
            return literal
        case Shape.CONJUNCTION:
            return _list_of(literal)
        case Shape.CONDITION:
            return _list_of(_list_of(literal))
        case Shape.NAME_NUMBERS | Shape.LITERAL_NUMBERS:
            return _list_of(_Codec(tuple[str, number], *_PAIRS[spec]))  # type: ignore[valid-type]


def _part_codec(kind: Kind, part_class: Any) -> _Codec:
    by_attribute = {spec.stored_as: spec for spec in FIELDS[kind].values()}
    blank = {each.name: each.default for each in dataclasses.fields(part_class)}
    codecs = [(spec, _codec(spec)) for name in blank if (spec := by_attribute.get(name))]

    def write(part: Any) -> dict[str, Any]:
        """A later field is left out at its default, so a network without it keeps its form."""
        return {
            spec.keyword: codec.write(value)
            for spec, codec in codecs
            if (value := getattr(part, spec.stored_as)) != blank[spec.stored_as] or spec.since == 1
        }

    def read(data: Any) -> Any:
        given = ((spec, codec, getattr(data, spec.keyword)) for spec, codec in codecs)
        return part_class(
            **{s.stored_as: c.read(value) for s, c, value in given if value is not None}
        )

    keys = [(s.keyword, codec.schema, NODEFAULT if s.since == 1 else None) for s, codec in codecs]
    return _Codec(defstruct(kind, keys, kw_only=True), write, read)


_PART_CODECS = {key: _list_of(_part_codec(*part)) for key, part in _PARTS.items()}
_Cycles, _Finite = _number(fields.AFTER.range, int), _number(None)


class _Step(Struct, rename={"passed_over": "not", "cycles": "for"}):
    """It has `given`, or `after`, or the other three."""

    given: list[tuple[str, _Finite]] | None = None  # type: ignore[valid-type]
    after: _Cycles | None = None  # type: ignore[valid-type]
    expect: list[str] | None = None
    passed_over: list[str] | None = None
    cycles: _Cycles | None = None  # type: ignore[valid-type]


class _Scenario(Struct):
    name: str
    steps: list[_Step]


class _Version(Struct):
    version: int


_Form = defstruct(
    "Network",
    [
        ("name", str),
        ("inputs", list[str]),
        ("parameters", dict[str, float | str]),
        *((key, codec.schema) for key, codec in _PART_CODECS.items()),
        ("scenarios", list[_Scenario]),
        ("beliefs", list[str] | None, None),
    ],
)


def to_json(network: Network) -> dict[str, Any]:
    """Plain data for `json.dumps`. Whatever has an order is a list, so keys may be sorted.

    Its version is the oldest that has all the fields in use.
    """
    written = {key: codec.write(getattr(network, key)) for key, codec in _PART_CODECS.items()}
    used = (FIELDS[_PARTS[key][0]][name] for key in written for name in set().union(*written[key]))
    return {
        "format": FORMAT,
        "version": max((spec.since for spec in used), default=1),
        "name": network.name,
        "inputs": list(network.inputs),
        "parameters": {n: getattr(network.parameters, at) for n, at in parameters.FIELDS.items()},
        **written,
        "scenarios": [
            {"name": s.name, "steps": list(map(_write_step, s.steps))} for s in network.scenarios
        ],
        **({} if network.beliefs is None else {"beliefs": list(network.beliefs)}),
    }


def from_json(data: Any, trusted: bool = False) -> Network:
    """The inverse of `to_json`. Unless trusted, what the linker could not make is a UserError."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UserError("this is not a network in ebnlang's JSON form")
    try:
        if (version := convert(data, _Version).version) > VERSION:
            raise UserError(too_new("the network's JSON form", version, VERSION))
        network = _read_network(convert(data, _Form))
        if not trusted:
            validate(network)
    except ValueError as error:  # msgspec's errors too
        raise UserError(f"the network is damaged: {error}") from error
    return network


def _read_network(form: Any) -> Network:
    settings = {_parameter(name): value for name, value in form.parameters.items()}
    return Network(
        **{key: codec.read(getattr(form, key)) for key, codec in _PART_CODECS.items()},
        inputs=tuple(map(_name, form.inputs)),
        parameters=parameters.Parameters(**settings),
        scenarios=tuple(
            parts.Scenario(_name(each.name), tuple(map(_read_step, each.steps)))
            for each in form.scenarios
        ),
        name=form.name,
        beliefs=None if form.beliefs is None else tuple(form.beliefs),
    )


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
