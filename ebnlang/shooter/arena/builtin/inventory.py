"""What a player carries through one life: health, armor, weapons and ammo."""

from ebnlang.shooter.common.body import STARTING_HEALTH
from ebnlang.shooter.common.pickups import PICKUPS, Pickup
from ebnlang.shooter.common.weapons import ENFORCER, HAMMER, MOST_AMMO, WEAPONS, Weapon

STARTING_WEAPONS = (HAMMER, ENFORCER)
MOST_ARMOR = 200  # the range that Gamebots promises

_ARMOR_BEST_FIRST = sorted(
    (pickup for pickup in PICKUPS.values() if pickup.kind == "armor"),
    key=lambda pickup: -pickup.absorption,
)


class Inventory:
    def __init__(self) -> None:
        self.health = STARTING_HEALTH
        self.armor = 0
        self.weapons: dict[str, Weapon] = {}
        self.ammo = dict.fromkeys(MOST_AMMO, 0)
        self._armor_pieces = {piece.name: 0 for piece in _ARMOR_BEST_FIRST}
        for weapon in STARTING_WEAPONS:
            self._take_weapon(weapon)

    def rounds(self, weapon: Weapon) -> int:
        return self.ammo[weapon.ammo] if weapon.ammo else 0

    def can_fire(self, weapon: Weapon) -> bool:
        return weapon.ammo is None or self.ammo[weapon.ammo] > 0

    def best_weapon(self) -> Weapon:
        return next(
            weapon
            for weapon in reversed(WEAPONS.values())
            if weapon.name in self.weapons and self.can_fire(weapon)
        )

    def take(self, pickup: Pickup) -> bool:
        """False if it would add nothing, in which case it stays where it lies."""
        if pickup.kind == "weapon":
            return self._take_weapon(WEAPONS[pickup.name])
        if pickup.ammo:
            return self._take_ammo(pickup.ammo, pickup.amount)
        if pickup.kind == "armor":
            gain = min(pickup.amount - self._armor_pieces[pickup.name], MOST_ARMOR - self.armor)
            self._armor_pieces[pickup.name] += gain
            self.armor += gain
        else:
            gain = max(0, min(pickup.amount, pickup.limit - self.health))
            self.health += gain
        return gain > 0

    def absorb(self, damage: int) -> int:
        """Wear the armor down, best piece first, and give the damage that gets through."""
        for piece in _ARMOR_BEST_FIRST:
            absorbed = min(self._armor_pieces[piece.name], int(damage * piece.absorption))
            self._armor_pieces[piece.name] -= absorbed
            self.armor -= absorbed
            damage -= absorbed
        return damage

    def _take_weapon(self, weapon: Weapon) -> bool:
        is_new = weapon.name not in self.weapons
        self.weapons[weapon.name] = weapon
        gave_ammo = weapon.ammo is not None and self._take_ammo(weapon.ammo, weapon.ammo_with_it)
        return is_new or gave_ammo

    def _take_ammo(self, ammo: str, amount: int) -> bool:
        gain = min(amount, MOST_AMMO[ammo] - self.ammo[ammo])
        self.ammo[ammo] += gain
        return gain > 0
