"""One player's state: where it is, what it carries, and what it has been told to do."""

from collections import deque
from dataclasses import dataclass

from ebnlang.shooter.common.body import EYE_HEIGHT, STARTING_HEALTH
from ebnlang.shooter.common.pickups import PICKUPS, Pickup
from ebnlang.shooter.common.scene import PlayerView, Score
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.common.weapons import ENFORCER, HAMMER, MOST_AMMO, WEAPONS, Weapon
from ebnlang.shooter.gamebots.commands import GetPath, Say
from ebnlang.shooter.gamebots.messages import InventoryAdded, Message, WeaponChanged

STARTING_WEAPONS = (HAMMER, ENFORCER)
MOST_ARMOR = 200  # the range that Gamebots promises

_ARMOR_BEST_FIRST = sorted(
    (pickup for pickup in PICKUPS.values() if pickup.kind == "armor"),
    key=lambda pickup: -pickup.absorption,
)

# A client that never reads must not fill the server's memory: its oldest messages go.
MOST_UNREAD_MESSAGES = 2048
MOST_WAITING_REQUESTS = 256
WEAPON_CHANGE_SECONDS = 0.3


class Inventory:
    """What a player carries through one life."""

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


@dataclass(slots=True)
class Spot:
    """A place to run to, face or shoot at. It follows `player` whenever that one is in sight."""

    location: Vector
    player: "Player | None" = None


@dataclass(slots=True)
class Spin:
    """What is left of a ROTATE, which may go the long way round."""

    yaw: int


class Player:
    def __init__(self, player_id: str, slot: int, score: Score) -> None:
        self.id = player_id
        self.slot = slot  # its row in the kernels' arrays
        self.score = score
        self.team = score.team
        self.outbox: deque[Message] = deque(maxlen=MOST_UNREAD_MESSAGES)
        self.alive = False
        self.respawn_time = 0.0
        self.walking = False
        self.requests: deque[GetPath | Say] = deque(maxlen=MOST_WAITING_REQUESTS)
        self.location = ZERO
        self.rotation = Rotation(0, 0)
        self.in_sight: dict[Player, bool] = {}  # with whether each is reachable
        self.things_seen: list[int] = []  # indices of the messages of the LevelObjects
        self.reset_life()

    def reset_life(self) -> None:
        self.inventory = Inventory()
        self.weapon = self.inventory.best_weapon()
        self.weapon_ready_time = 0.0
        self.hammer_charge = 0.0
        self.velocity = ZERO
        self.events = 0  # the kernels' bits for the last tick
        self.zones = 0  # those of them that say where it is
        self.dived_at = 0.0
        self.reset_orders()

    def reset_orders(self) -> None:
        self.destination: Spot | None = None
        self.may_walk = False  # only RUNTO heeds SETWALK
        self.wants_jump = False
        self.facing: Spot | Spin | Rotation | None = None
        self.facing_settled = False  # it has been reached, so shooting may turn the body
        self.firing = False
        self.alt_firing = False
        self.aim: Spot | None = None  # None while firing: straight ahead

    @property
    def eyes(self) -> Vector:
        x, y, z = self.location
        return Vector(x, y, z + EYE_HEIGHT)

    def view(self) -> PlayerView:
        score, inventory = self.score, self.inventory
        return PlayerView(
            self.id,
            score.name,
            self.team,
            self.location,
            self.rotation.yaw,
            inventory.health if self.alive else 0,
            inventory.armor,
            self.weapon.name,
            score.frags,
        )

    def stop_running(self) -> None:
        if self.facing is self.destination:
            self.facing = None
        self.destination = None

    def lose_track_of(self, other: "Player") -> None:
        """An order must not follow a player into its next life."""
        for spot in (self.destination, self.facing, self.aim):
            if isinstance(spot, Spot) and spot.player is other:
                spot.player = None

    def weapon_id(self, name: str) -> str:
        return f"{self.id}.{name}"

    def announce_weapons(self) -> None:
        for name in self.inventory.weapons:
            self.outbox.append(InventoryAdded(self.weapon_id(name), name))
        self._announce_held()

    def hold(self, weapon: Weapon, now: float) -> None:
        if weapon is not self.weapon:
            self.weapon = weapon
            self.weapon_ready_time = max(self.weapon_ready_time, now + WEAPON_CHANGE_SECONDS)
            self.hammer_charge = 0.0
            self._announce_held()

    def _announce_held(self) -> None:
        self.outbox.append(WeaponChanged(self.weapon_id(self.weapon.name), self.weapon.name))
