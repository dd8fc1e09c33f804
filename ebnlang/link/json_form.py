"""The one versioned JSON form of a Network, which .ebnc files, traces and workers all carry."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from ebnlang.link import network as parts
from ebnlang.link.network import Condition, Literal, Network
from ebnlang.link.parameters import CHOICES, FIELDS, NAMES, Parameters
from ebnlang.link.validate import check_soundness
from ebnlang.source.errors import UserError
from ebnlang.source.names import is_name
from ebnlang.source.wording import quote, too_new

FORMAT = "ebnlang-network"
VERSION = 1

_Step = parts.Given | parts.After | parts.Expect
_Value = TypeVar("_Value")


def to_json(network: Network) -> dict[str, Any]:
    """Plain data for `json.dumps`. Whatever has an order is a list, so keys may be sorted."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": network.name,
        "inputs": list(network.inputs),
        "parameters": {name: getattr(network.parameters, at) for name, at in FIELDS.items()},
        "goals": [
            {"condition": g.name, "strength": g.strength, "context": _nested(g.context)}
            for g in network.goals
        ],
        "modules": [
            {
                "name": m.name,
                "action": m.action,
                "precondition": list(map(str, m.preconditions)),
                "effects": [[str(effect.literal), effect.expectation] for effect in m.effects],
                "using": [[use.resource, use.amount] for use in m.uses],
                "priority": m.priority,
            }
            for m in network.modules
        ],
        "resources": [{"name": r.name, "amount": r.amount} for r in network.resources],
        "sensors": [
            {"name": s.name, "input": s.measure, "trueAt": s.true_at, "falseAt": s.false_at}
            for s in network.sensors
        ],
        "moods": [
            {
                "name": m.name,
                "when": _nested(m.when),
                "set": [[NAMES[field], value] for field, value in m.settings],
                "strength": list(map(list, m.strengths)),
            }
            for m in network.moods
        ],
        "scenarios": [
            {"name": s.name, "steps": list(map(_step_to_json, s.steps))} for s in network.scenarios
        ],
        **({} if network.beliefs is None else {"beliefs": list(network.beliefs)}),
    }


def from_json(data: Any) -> Network:
    """The inverse of `to_json`. Anything that the linker could not have made is a UserError."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UserError("this is not a network in ebnlang's JSON form")
    try:
        if (version := _a(int, data["version"])) > VERSION:
            raise UserError(too_new("the network's JSON form", version, VERSION))
        network = _network(data)
        check_soundness(network)
    except KeyError as error:
        raise UserError(f"the network is damaged: {quote(error.args[0])} is missing") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise UserError(f"the network is damaged: {error}") from error
    return network


def _nested(condition: Condition) -> list[list[str]]:
    return [list(map(str, both)) for both in condition]


def _step_to_json(step: _Step) -> dict[str, Any]:
    if isinstance(step, parts.Given):
        return {"given": list(map(list, step.values))}
    if isinstance(step, parts.After):
        return {"after": step.cycles}
    return {"expect": list(step.selected), "not": list(step.passed_over), "for": step.cycles}


def _network(data: dict[str, Any]) -> Network:
    return Network(
        _each(_module, data["modules"]),
        _each(_goal, data["goals"]),
        _each(_name, data["inputs"]),
        _each(_resource, data["resources"]),
        _each(_sensor, data["sensors"]),
        _each(_mood, data["moods"]),
        _parameters(_a(dict, data["parameters"])),
        _each(
            lambda s: parts.Scenario(_name(s["name"]), _each(_step, s["steps"])), data["scenarios"]
        ),
        _a(str, data["name"]),
        _each(_name, data["beliefs"]) if "beliefs" in data else None,
    )


def _module(data: Any) -> parts.Module:
    return parts.Module(
        _name(data["name"]),
        _name(data["action"]),
        _each(_literal, data["precondition"]),
        tuple(parts.Effect(*pair) for pair in _pairs(_literal, data["effects"])),
        tuple(parts.Use(*pair) for pair in _pairs(_name, data["using"])),
        _number(data["priority"]),
    )


def _goal(data: Any) -> parts.Goal:
    condition, context = _literal(data["condition"]), _condition(data["context"])
    return parts.Goal(condition, _number(data["strength"]), context)


def _resource(data: Any) -> parts.Resource:
    read = _name if isinstance(data["amount"], str) else _number
    return parts.Resource(_name(data["name"]), read(data["amount"]))


def _sensor(data: Any) -> parts.Sensor:
    ramp = _number(data["trueAt"]), _number(data["falseAt"])
    return parts.Sensor(_name(data["name"]), _name(data["input"]), *ramp)


def _mood(data: Any) -> parts.Mood:
    settings = _pairs(_field, data["set"])
    strengths = _pairs(lambda goal: str(_literal(goal)), data["strength"])
    return parts.Mood(_name(data["name"]), _condition(data["when"]), settings, strengths)


def _step(data: Any) -> _Step:
    if "given" in data:
        return parts.Given(_pairs(_name, data["given"]))
    if "after" in data:
        return parts.After(_a(int, data["after"]))
    selected, passed_over = _each(_name, data["expect"]), _each(_name, data["not"])
    return parts.Expect(selected, passed_over, _a(int, data["for"]))


def _parameters(data: dict[str, Any]) -> Parameters:
    values: dict[str, Any] = {
        _field(name): _name(value) if _field(name) in CHOICES else _number(value)
        for name, value in data.items()
    }
    return replace(Parameters(), **values)


def _field(name: Any) -> str:
    if name not in FIELDS:
        raise ValueError(f"{quote(name)} is not a parameter")
    return FIELDS[name]


def _condition(data: Any) -> Condition:
    return _each(lambda both: _each(_literal, both), data)


def _literal(data: Any) -> Literal:
    name = _a(str, data).removeprefix("Not ")
    return Literal(_name(name), name != data)


def _pairs(key: Callable[[Any], _Value], data: Any) -> tuple[tuple[_Value, float], ...]:
    pairs: Iterable[Any] = _a(list, data)
    return tuple((key(name), _number(value)) for name, value in pairs)


def _each(read: Callable[[Any], _Value], data: Any) -> tuple[_Value, ...]:
    return tuple(map(read, _a(list, data)))


def _name(data: Any) -> str:
    if not is_name(_a(str, data)):
        raise ValueError(f"{quote(repr(data))} is not a name")
    return str(data)


def _number(data: Any) -> float:
    if type(data) is bool or not isinstance(data, int | float) or not math.isfinite(data):
        raise ValueError(f"{quote(repr(data))} is not a finite number")
    return float(data)


def _a(kind: type[_Value], data: Any) -> _Value:
    if type(data) is not kind:
        raise TypeError(f"{quote(repr(data))} is not of type {kind.__name__}")
    return data
