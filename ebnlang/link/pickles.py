"""Pickles a Network as its versioned JSON form, and reads the pickles of the first release.

This sets methods on the classes of network.py, which cannot import the JSON form that builds them.
"""

from dataclasses import fields, is_dataclass
from typing import Any

from ebnlang.link import network as model
from ebnlang.link.network import Network


def register() -> None:
    for each in vars(model).values():
        if isinstance(each, type) and is_dataclass(each):
            record: Any = each
            record.__getstate__ = _network_state if each is Network else _part_state
            record.__setstate__ = _restore_network if each is Network else _restore_part


def _part_state(part: Any) -> dict[str, Any]:
    """For a part that is pickled alone. It goes by name, and without the text of its file."""
    return {each.name: getattr(part, each.name) for each in fields(part) if each.compare}


def _restore_part(part: Any, state: dict[str, Any] | list[Any]) -> None:
    if isinstance(state, list):  # from the first release, whose fields are the positional ones
        part.__init__(*state)
    else:
        part.__init__(**state)


def _network_state(network: Network) -> dict[str, Any]:
    from ebnlang.link.json_form import to_json  # msgspec would slow the start of `ebn lint`

    return to_json(network)


def _restore_network(network: Any, state: dict[str, Any]) -> None:
    from ebnlang.link.json_form import from_json

    if "format" in state:  # else it has the first release's attributes
        state = vars(from_json(state, trusted=True))
    network.__init__(**{f.name: state[f.name] for f in fields(Network) if f.name in state})
