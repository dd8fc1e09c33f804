"""The only file that touches Crafter. A `Sight` is all that the agent is ever told."""

from typing import Any, NamedTuple

import crafter
import numpy as np
from numpy.typing import NDArray

ACHIEVEMENTS: list[str] = crafter.constants.achievements


class Sight(NamedTuple):
    view: NDArray[np.uint8]  # 9 by 7 tiles of the semantic map, with 0 beyond the world's edge
    position: tuple[int, int]
    facing: tuple[int, int]
    inventory: dict[str, int]
    achievements: dict[str, int]
    asleep: bool


class World(crafter.Env):
    """Crafter with its standard rules, size and limit of 10,000 steps."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.reset()
        self.is_over = False
        self.sight = self._look(self._sem_view())

    def act(self, action: str) -> None:
        _, _, self.is_over, info = self.step(self.action_names.index(action))
        self.sight = self._look(info["semantic"])

    def picture(self) -> NDArray[np.uint8]:
        # The night's noise draws random numbers, and watching must not change the episode.
        state = self._world.random.get_state()
        picture = self.render((144, 144))
        self._world.random.set_state(state)
        return picture

    def _look(self, semantic: NDArray[np.uint8]) -> Sight:
        player = self._player
        x, y = player.pos.tolist()
        padded = np.zeros((64 + 8, 64 + 6), np.uint8)
        padded[4:-4, 3:-3] = semantic
        return Sight(
            view=padded[x : x + 9, y : y + 7].copy(),
            position=(x, y),
            facing=player.facing,
            inventory=dict(player.inventory),
            achievements=dict(player.achievements),
            asleep=player.sleeping,
        )

    def _obs(self) -> None:
        """Drawing would take most of a step's time, and the agent reads no pixels."""

    def _balance_chunk(self, chunk: Any, objs: Any) -> None:
        # Crafter picks at random from a set, whose order follows memory addresses, not the seed.
        super()._balance_chunk(chunk, sorted(objs, key=lambda each: each.pos.tolist()))
