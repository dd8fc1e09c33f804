"""Pickles a Network as its versioned JSON form, and reads the pickles of the first release.

This sets methods on the classes of network.py, which cannot import the JSON form that builds them.
"""

from dataclasses import fields
from typing import Any

from ebnlang.link import network as parts
from ebnlang.link.network import Network
from ebnlang.link.parameters import Parameters

# The first release pickled each part as a list of these. A later field takes its default.
_FIRST_FIELDS: dict[Any, str] = {
    parts.Literal: "proposition negated span name_span",
    parts.Effect: "literal expectation",
    parts.Use: "resource amount span",
    parts.Module: "name action preconditions effects uses priority span action_span",
    parts.Goal: "condition strength context span",
    parts.Resource: "name amount span measure_span",
    parts.Sensor: "name measure true_at false_at span measure_span",
    parts.Mood: "name when settings strengths span",
    parts.Given: "values span",
    parts.After: "cycles span",
    parts.Expect: "selected passed_over cycles span",
    parts.Scenario: "name steps span",
    Parameters: "activation_influence inhibition_influence inertia global_threshold "
    "threshold_decay transfer transfer_gain transfer_midpoint logic arbitration commitment",
}


def register() -> None:
    for part in _FIRST_FIELDS:
        part.__getstate__, part.__setstate__ = _part_state, _restore_part
    network: Any = Network
    network.__getstate__, network.__setstate__ = _network_state, _restore_network


def _part_state(part: Any) -> dict[str, Any]:
    """For a part that is pickled alone. It goes by name, and without the text of its file."""
    return {each.name: getattr(part, each.name) for each in fields(part) if each.compare}


def _restore_part(part: Any, state: dict[str, Any] | list[Any]) -> None:
    if isinstance(state, list):
        state = dict(zip(_FIRST_FIELDS[type(part)].split(), state, strict=True))
    part.__init__(**state)


def _network_state(network: Network) -> dict[str, Any]:
    from ebnlang.link.json_form import to_json  # msgspec would slow the start of `ebn lint`

    return to_json(network)


def _restore_network(network: Any, state: dict[str, Any]) -> None:
    from ebnlang.link.json_form import from_json

    if "format" in state:  # else it has the first release's attributes
        state = vars(from_json(state, trusted=True))
    network.__init__(**{f.name: state[f.name] for f in fields(Network) if f.name in state})
