"""Seeded matches between pairs of sides."""

from collections.abc import Sequence
from typing import Any

from ebnlang.lab.fixtures import Rules, Side, Stream
from ebnlang.lab.results import Series
from ebnlang.lab.session import Session, Venue
from ebnlang.loading import load


def load_sides(nets: Sequence[str], size: int = 1) -> list[Side]:
    """Named as the networks are; where those clash, as typed; where that does too, numbered."""
    networks = [load(net) for net in nets]
    names = [network.name for network in networks]
    sides: list[Side] = []
    for network, typed in zip(networks, nets, strict=True):
        name = wish = network.name if names.count(network.name) == 1 else typed
        copy = 1
        while any(side.name == name for side in sides):
            copy += 1
            name = f"{wish} ({copy})"
        sides.append(Side.of(network, size, name))
    return sides


def play_pairs(
    pairs: Sequence[tuple[Side, Side]], rules: Rules, matches: int, **venue: Any
) -> list[Series]:
    """Every pair plays the same seeds. The keywords are the fields of a Venue."""
    schedules = [rules.schedule(a, b, matches, Stream.TOURNAMENT) for a, b in pairs]
    sides = [side for pair in pairs for side in pair]
    with Session("tournament", sides, rules, Venue(**venue)) as session:
        return session.play(f"Playing {matches * len(pairs):,} matches", schedules)
