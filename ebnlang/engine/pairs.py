"""Under `local`, which goals can ever give which modules any activation.

In a small network under `anchored`, a third to three quarters of those pairs stay 0 for ever. A
crowd passes over them, and exported code leaves them out. Nothing here imports numba.
"""

from collections import defaultdict, deque
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.tables import INHIBITED, REACHED
from ebnlang.link.graph import links_of
from ebnlang.link.network import Literal, Network


def reached_pairs(network: Network, transfer: str | None = None) -> NDArray[np.uint8]:
    """By goal and module. A set of goals is the bits of a number, so all are followed at once."""
    links, count = links_of(network), len(network.goals)
    transfer = transfer or network.parameters.transfer
    # The goals for which each literal can be asked for, by a goal or by a module that sends.
    asked: dict[Literal, int] = defaultdict(int)
    for number, goal in enumerate(network.goals):
        asked[goal.condition] |= 1 << number
    if transfer == "sigmoid":  # its leak goes from every module, for every goal
        asked.update(dict.fromkeys(links.needers, (1 << count) - 1))
    waiting = deque(asked)
    queued = set(asked)
    while waiting:
        queued.remove(literal := waiting.popleft())
        # Only `identity` passes on what is negative.
        inhibited = links.makers(literal.opposite) if transfer == "identity" else ()
        for need in (n for m in (*links.makers(literal), *inhibited) for n in m.preconditions):
            if asked[literal] & ~asked[need]:
                asked[need] |= asked[literal]
                if need not in queued:
                    queued.add(need)
                    waiting.append(need)
    made = [[effect.literal for effect in links.effects(module)] for module in network.modules]
    serving = _by_goal(network, [[asked[each] for each in literals] for literals in made])
    harming = _by_goal(network, [[asked[each.opposite] for each in literals] for literals in made])
    harmed = INHIBITED if transfer == "anchored" else REACHED
    return np.maximum(serving * REACHED, harming * harmed).astype(np.uint8, order="C")


def _by_goal(network: Network, sets: list[list[int]]) -> NDArray[np.uint8]:
    """From some sets of goals for each module, to 1 wherever any of them has the goal."""
    count = len(network.goals)
    rows = b"".join(reduce(or_, each, 0).to_bytes(-(-count // 8), "little") for each in sets)
    by_module = np.frombuffer(rows, np.uint8).reshape(len(sets), -1)
    return np.unpackbits(by_module, axis=1, count=count, bitorder="little").T
