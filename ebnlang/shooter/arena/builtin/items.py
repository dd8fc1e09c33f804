"""The pickups of a level: taken by touch, and back after a while."""

import heapq
from functools import partial

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.pickups import PICKUPS, Pickup
from ebnlang.shooter.common.scene import ThingView
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import rounded
from ebnlang.shooter.gamebots.messages import InventoryAdded, ItemSeen, PickupHeard

PICKUP_EARSHOT = 1000.0


class Items:
    def __init__(self, world: World) -> None:
        self._world = world
        self._due: list[tuple[float, int]] = []  # a heap
        # Replaced and never changed, so that a spectator may keep it.
        self.views = [
            ThingView(
                world.id_of(item.pickup, number),
                item.pickup,
                rounded(item.location),
                True,
                NO_TEAM,
            )
            for number, item in enumerate(world.physics.level.items)
        ]
        for number, view in enumerate(self.views):
            message = ItemSeen(view.id, view.location, view.class_name)
            hangs = world.physics.level.items[number].hangs
            world.physics.objects.add(message, partial(self._touch, number), hangs=hangs)

    def tick(self) -> None:
        while self._due and self._due[0][0] <= self._world.time:
            self._set_present(heapq.heappop(self._due)[1], True)

    def _touch(self, number: int, player: Player) -> None:
        world, view = self._world, self.views[number]
        pickup = PICKUPS[view.class_name]
        if view.present and give(player, pickup, view.id, world.time):
            world.sound(PickupHeard(player.id), player, player.location, PICKUP_EARSHOT)
            heapq.heappush(self._due, (world.time + pickup.respawn_seconds, number))
            self._set_present(number, False)

    def _set_present(self, number: int, present: bool) -> None:
        self.views = self.views.copy()
        view = self.views[number] = self.views[number]._replace(present=present)
        objects = self._world.physics.objects
        (objects.show if present else objects.hide)(view.id)


def give(player: Player, pickup: Pickup, id: str, now: float) -> bool:
    """False if it is of no use. Whoever is not firing takes a new best weapon in hand."""
    inventory = player.inventory
    best = inventory.best_weapon()
    if not inventory.take(pickup):
        return False
    is_weapon = pickup.kind == "weapon"
    player.outbox.append(
        InventoryAdded(player.weapon_id(pickup.name) if is_weapon else id, pickup.name)
    )
    if not player.firing and inventory.best_weapon() is not best:
        player.hold(inventory.best_weapon(), now)
    return True
