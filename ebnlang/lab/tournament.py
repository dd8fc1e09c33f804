"""Seeded matches between pairs of sides."""

from collections.abc import Sequence

from ebnlang.lab.experiment import Experiment, RunOptions
from ebnlang.lab.results import Series
from ebnlang.lab.schedule import Setup, Side
from ebnlang.loading import load


def load_sides(nets: Sequence[str], size: int = 1) -> list[Side]:
    """Each has its network's name. If those clash it has the name as typed, then a number."""
    networks = [load(net) for net in nets]
    names = [network.name for network in networks]
    sides: list[Side] = []
    for network, typed in zip(networks, nets, strict=True):
        name = stem = network.name if names.count(network.name) == 1 else typed
        copy = 1
        while any(side.name == name for side in sides):
            copy += 1
            name = f"{stem} ({copy})"
        sides.append(Side.of(network, size, name))
    return sides


def play_pairs(
    pairs: Sequence[tuple[Side, Side]], setup: Setup, matches: int, options: RunOptions
) -> list[Series]:
    """Every pair plays the same seeds."""
    schedules = [setup.schedule(a, b, matches) for a, b in pairs]
    sides = [side for pair in pairs for side in pair]
    with Experiment("tournament", sides, setup, options) as experiment:
        return experiment.play(f"Playing {matches * len(pairs):,} matches", schedules)
