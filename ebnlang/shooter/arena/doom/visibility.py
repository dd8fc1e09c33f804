"""What the client can see: the engine's picture, less what shows only in a mirror."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ebnlang.shooter.arena.doom.frames import Frame, Thing
from ebnlang.shooter.arena.doom.items import Item
from ebnlang.shooter.arena.doom.paths import Paths
from ebnlang.shooter.arena.doom.terrain import Points, Terrain, Truths, as_points
from ebnlang.shooter.common import vector
from ebnlang.shooter.common.body import VIEW_CONE_COSINE
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots.messages import ItemSeen, NodeSeen

DECIMALS = 3
rounded = partial(vector.rounded, decimals=DECIMALS)


class Visibility:
    """Looks from the body's centre, which is about the height of Doom's eyes and guns."""

    def __init__(self, terrain: Terrain, paths: Paths) -> None:
        self._terrain = terrain
        self._paths = paths

    def visible(self, frame: Frame, things: dict[str, Thing]) -> dict[str, Thing]:
        shown = {id: thing for id, thing in things.items() if thing.number in frame.on_screen}
        if not shown:
            return {}
        points = as_points([thing.location for thing in shown.values()])
        clear = _in_cone(frame, points) & self._terrain.can_see(frame.client.body.location, points)
        return {id: thing for (id, thing), seen in zip(shown.items(), clear, strict=True) if seen}

    def reachable(self, frame: Frame, goals: list[Vector]) -> list[bool]:
        ends = [self._terrain.approach(goal) for goal in goals]
        clear = iter(self._can_run(frame, as_points([end for end in ends if end])))
        return [end is not None and next(clear) for end in ends]

    def items(self, frame: Frame, on_screen: list[Item]) -> Iterator[ItemSeen]:
        visible = self.visible(frame, {item.id: item.thing for item in on_screen})
        seen = [item for item in on_screen if item.id in visible]
        places = [item.thing.location for item in seen]
        for item, place, near in zip(seen, places, self.reachable(frame, places), strict=True):
            yield ItemSeen(item.id, rounded(place), item.class_name, near)

    def nodes(self, frame: Frame) -> Iterator[NodeSeen]:
        here, points = frame.client.body.location, self._paths.points
        in_cone = np.flatnonzero(_in_cone(frame, points))
        seen = in_cone[self._terrain.can_see(here, points[in_cone])]
        for index, reachable in zip(seen, self._can_run(frame, points[seen]), strict=True):
            node = self._paths.nodes[index]
            yield NodeSeen(node.id, node.location, reachable)

    def _can_run(self, frame: Frame, ends: Points) -> list[bool]:
        if not len(ends):
            return []
        start = as_points([self._terrain.footing(frame.client.body.location)])
        return [bool(clear) for clear in self._terrain.can_run(start, ends)]


def _in_cone(frame: Frame, points: Points) -> Truths:
    ways = points[:, :2] - frame.client.body.location[:2]
    ahead = Rotation(0, frame.client.rotation.yaw).direction[:2]
    return np.asarray(ways @ ahead >= VIEW_CONE_COSINE * np.linalg.norm(ways, axis=1))
