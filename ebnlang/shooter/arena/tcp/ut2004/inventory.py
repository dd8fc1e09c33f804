"""What one life has picked up, under the names that UT2004 would give it."""

from collections.abc import Iterator

from ebnlang.shooter.arena.tcp.ut2004.catalogue import amount_of, pickup_type, rounds_of
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.common.vector import ZERO
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import compose
from ebnlang.shooter.gamebots.ut2004.forms import HELD_CLASS, MESSAGES, VECTOR

PICKED_UP_WITHIN = 150.0  # of where the bot was a tick ago


class Inventory:
    def __init__(self, map_info: MapInfo) -> None:
        self._map_info = map_info
        self._game_ids: dict[str, str] = {}  # of the weapons, by the ids that the client is told

    def id_of(self, weapon: str) -> str:
        """As in UT2004, the level's name and then the weapon's class."""
        held = HELD_CLASS.write(weapon).rpartition(".")[2]
        return f"{self._map_info.level}.{held}" if weapon else held

    def game_id(self, id: str) -> str:
        return self._game_ids.get(id, id)

    def add(self, added: m.InventoryAdded, me: m.SelfState | None) -> Iterator[str]:
        name = added.class_name
        held = self.id_of(name) if name in WEAPONS else None
        if held and held not in self._game_ids:
            self._game_ids[held] = added.id
            yield compose("AIN", Id=held, Type=HELD_CLASS.write(name), PickupType=pickup_type(name))
        # Pogamut strikes an item off its list by the id that it had on the ground.
        id, location = added.id, ZERO
        if me is not None:
            here = location = me.location
            like_it = (item for item in self._map_info.items if item.class_name == name)
            item = min(like_it, key=lambda item: here.distance_to(item.location), default=None)
            if item is not None and here.distance_to(item.location) < PICKED_UP_WITHIN:
                id, location = item.id, item.location
        yield compose(
            "IPK",
            Id=id,
            InventoryId=held or "None",
            Location=VECTOR.write(location),
            Amount=amount_of(name),
            AmountSec=0,
            Dropped=False,
            Type=pickup_type(name),
        )

    def change(self, changed: m.WeaponChanged, me: m.SelfState | None) -> Iterator[str]:
        """Pogamut takes the ammo of the weapon put down from WUP: its last batch may be old."""
        if me is not None and me.weapon:
            rounds = rounds_of(me.weapon, me.ammo)
            yield compose(
                "WUP",
                Id=self.id_of(me.weapon),
                PrimaryAmmo=rounds,
                SecondaryAmmo=rounds,
                InventoryType=HELD_CLASS.write(me.weapon),
            )
        yield MESSAGES.write(m.WeaponChanged(self.id_of(changed.class_name), changed.class_name))
