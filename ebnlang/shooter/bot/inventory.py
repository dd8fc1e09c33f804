"""The weapons that a bot carries. The server reports only the ammo in hand; we add up the rest."""

from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.weapons import MOST_AMMO, WEAPONS


class Inventory:
    def __init__(self) -> None:
        self.ids: dict[str, str] = {}  # by weapon, as the server wants it named
        self._ammo: dict[str, int] = {}  # by the kind of ammo

    @property
    def weapons(self) -> dict[str, int]:
        return {weapon: self._ammo.get(_ammo_of(weapon), 0) for weapon in self.ids}

    def hold(self, weapon: str, ammo: int) -> None:
        if weapon:
            self.ids.setdefault(weapon, weapon)
            self._ammo[_ammo_of(weapon)] = ammo

    def add(self, id: str, class_name: str) -> None:
        if class_name in WEAPONS:
            self.ids[class_name] = id
        pickup = PICKUPS.get(class_name)
        if pickup and pickup.ammo:
            total = self._ammo.get(pickup.ammo, 0) + pickup.amount
            self._ammo[pickup.ammo] = min(total, MOST_AMMO[pickup.ammo])

    def clear(self) -> None:
        self.ids.clear()
        self._ammo.clear()


def _ammo_of(weapon: str) -> str:
    return (WEAPONS[weapon].ammo if weapon in WEAPONS else None) or weapon
