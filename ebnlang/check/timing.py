"""How long the phases of a network's histories are."""

import math

from ebnlang.link.network import Network

# Inertia has done its work once no more than this is left of what went before.
FADED = 0.01
LONGEST_FADING = 200
LONGEST_SETTLING = 1_000
# A history's selections are kept, a byte for each module and cycle.
MOST_KEPT = 8_000_000


class Timing:
    """`depth` is the most links that lie between a module and its nearest goal."""

    def __init__(self, network: Network, depth: int) -> None:
        self.longest_phase = MOST_KEPT // len(network.modules)
        needed = _cycles_to_settle(network, depth)
        # The cycles that a phase is given to settle in, and whether that is enough.
        self.settling = min(needed, LONGEST_SETTLING, self.longest_phase // 4)
        self.can_settle = self.settling == needed
        self.flickers = _flickers(network)


def _cycles_to_settle(network: Network, depth: int) -> int:
    """Until steady inputs have had their effect, in any mood."""

    def values(field: str) -> list[float]:
        moods = (value for mood in network.moods for f, value in mood.settings if f == field)
        return [getattr(network.parameters, field), *moods]

    decay = min(filter(None, values("threshold_decay")), default=math.inf)
    cycles = 3 + min(max(values("global_threshold")) / decay, 2 * LONGEST_SETTLING)
    if not network.parameters.is_planned:
        inertia = min(max(*values("inertia"), FADED), FADED ** (1 / LONGEST_FADING))
        cycles += math.log(FADED, inertia) + 2 * depth
    return math.ceil(cycles)


def _flickers(network: Network) -> list[tuple[int, ...]]:
    """A flicker is many short phases, in which several cooldowns can start or latches be set."""
    sensors = (*network.sensors, *(each for rule in network.rules for each in rule.sensors))
    memories = sum(module.cooldown > 0 for module in network.modules)
    memories += sum(sensor.latch for sensor in sensors)
    paces = (1,) if network.parameters.is_planned else (1, 3)
    counts = [8] * (memories > 0) + [24] * (memories > 3)
    return [(pace,) * count for count in counts for pace in paces]
