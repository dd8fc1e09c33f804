"""What a bot knows: the one place where the server's messages become memory."""

from collections.abc import Callable, Iterable
from math import dist
from typing import Any

from ebnlang.shooter.bot.questions import Questions
from ebnlang.shooter.bot.things import Event, Flag, Item, Mover, Place, Player, Point, Thing
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.common.weapons import MOST_AMMO, WEAPONS
from ebnlang.shooter.gamebots import messages as m

ENEMY_MEMORY = 6.0  # seconds; by then a lost enemy could be anywhere
TARGET_SWITCH_RATIO = 1.5  # another enemy must be this many times nearer to become the target
VISITING_DISTANCE = 200.0
PICKUP_DISTANCE = 150.0  # the message of a pickup may come a batch after the bot ran over it
MOST_EVENTS = 1000  # they pile up while no batch comes


class Inventory:
    """The weapons carried. The server reports only the ammo in hand, so the rest is added up."""

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}  # by weapon, as the server wants it named
        self._ammo: dict[str, int] = {}  # by the kind of ammo
        self._in_hand = ""

    @property
    def weapons(self) -> dict[str, int]:
        return {weapon: self._ammo.get(_ammo_of(weapon), 0) for weapon in self.ids}

    def hold(self, weapon: str, ammo: int) -> None:
        # The server puts a gun away with its last round, before SLF can show it empty.
        if weapon != self._in_hand and self._ammo.get(_ammo_of(self._in_hand)) == 1:
            self._ammo[_ammo_of(self._in_hand)] = 0
        self._in_hand = weapon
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


def _ammo_of(weapon: str) -> str:
    return (WEAPONS[weapon].ammo if weapon in WEAPONS else None) or weapon


class Knowledge:
    def __init__(self) -> None:
        self.time = 0.0
        self.spawned_at: float | None = None  # None until this life's first batch
        self.me = m.SelfState("", ZERO, Rotation(0, 0))
        self.game = m.GameState()
        self.team_game = False
        self.inventory = Inventory()
        self.questions = Questions()
        self.enemy: Player | None = None
        self.players: dict[str, Player] = {}
        self.items: dict[str, Item] = {}
        self.places: dict[str, Place] = {}
        self.flags: dict[str, Flag] = {}
        self.points: dict[str, Point] = {}
        self.movers: dict[str, Mover] = {}
        self.events: list[Event] = []
        self.has_died = False
        self.has_batch = False
        self._in_sight: list[Thing] = []
        self._has_body = False
        self._handlers: dict[type, Callable[[Any], None]] = {
            m.Begin: self._begin,
            m.End: self._end,
            m.SelfState: self._self,
            m.GameState: self._game,
            m.NodeSeen: self._node,
            m.ItemSeen: self._item,
            m.PlayerSeen: self._player,
            m.PlayerGlimpsed: self._player,
            m.FlagSeen: self._flag,
            m.PointSeen: self._point,
            m.MoverSeen: self._mover,
            m.GameInfo: self._new_game,
            m.InventoryAdded: self._picked_up,
            m.Killed: self._killed,
            m.Died: self._died,
            m.PathFound: self.questions.hear_path,
            m.ReachChecked: self.questions.hear_reach,
        }

    def learn(self, messages: Iterable[m.Message]) -> None:
        """Afterwards, `has_batch` and `has_died` tell what was among the messages."""
        if self.has_batch:
            self.events = []
        self.has_batch = self.has_died = False
        handlers, otherwise = self._handlers, self._event
        for message in messages:
            handlers.get(type(message), otherwise)(message)

    def _event(self, message: m.Message) -> None:
        if event := _event_of(message):
            self.events.append(event)
            del self.events[:-MOST_EVENTS]

    def _begin(self, message: m.Begin) -> None:
        self.time = message.time
        self._has_body = False
        for thing in self._in_sight:
            thing.visible = False
        self._in_sight.clear()

    def _end(self, _: m.End) -> None:
        self.has_batch = self._has_body and self.me.health > 0
        if self.players or self.enemy:
            self._choose_enemy()

    def _self(self, message: m.SelfState) -> None:
        self.me = message
        if self.spawned_at is None:
            self.spawned_at = self.time
        self._has_body = True
        self.inventory.hold(message.weapon, message.ammo)

    def _game(self, message: m.GameState) -> None:
        self.game = message
        for point, team in message.point_owners:
            if point in self.points:
                self.points[point].controller = team

    def _see(self, thing: Thing, message: Any) -> None:
        thing.location = message.location
        thing.reachable = message.reachable
        thing.seen_at = self.time
        thing.visible = True
        self._in_sight.append(thing)

    def _node(self, message: m.NodeSeen) -> None:
        place = self.places.get(message.id)
        if place is None:
            place = self.places[message.id] = Place(message.id, message.location)
        self._see(place, message)
        if message.reachable and dist(message.location, self.me.location) < VISITING_DISTANCE:
            place.visited_at = self.time

    def _item(self, message: m.ItemSeen) -> None:
        item = self.items.get(message.id)
        if item is None:
            item = Item(message.id, message.location, class_name=message.class_name)
            if pickup := PICKUPS.get(message.class_name):
                item.kind = pickup.kind
            self.items[message.id] = item
        self._see(item, message)
        item.due_at = self.time

    def _player(self, message: m.PlayerSeen) -> None:
        player = self.players.setdefault(message.id, Player(message.id, message.location))
        self._see(player, message)
        player.name = message.name or player.name
        player.team = message.team
        player.velocity = message.velocity
        player.facing = message.rotation.direction
        player.weapon = message.weapon
        player.firing = message.firing or message.alt_firing

    def _flag(self, message: m.FlagSeen) -> None:
        flag = self.flags.setdefault(message.id, Flag(message.id, message.location))
        self._see(flag, message)
        flag.team, flag.state, flag.holder = message.team, message.state, message.holder
        if message.state == "Home":
            flag.home = message.location

    def _point(self, message: m.PointSeen) -> None:
        point = self.points.setdefault(message.id, Point(message.id, message.location))
        self._see(point, message)
        point.controller = message.controller

    def _mover(self, message: m.MoverSeen) -> None:
        mover = self.movers.setdefault(message.id, Mover(message.id, message.location))
        self._see(mover, message)
        mover.class_name, mover.opens_when_shot = message.class_name, message.opens_when_shot

    def _new_game(self, message: m.GameInfo) -> None:
        self.team_game = "deathmatch" not in message.game_type.lower()
        for known in (self.items, self.places, self.flags, self.points, self.movers):
            known.clear()
        self._start_again()

    def _picked_up(self, message: m.InventoryAdded) -> None:
        self._event(message)
        self.inventory.add(message.id, message.class_name)
        if self._has_body and (pickup := PICKUPS.get(message.class_name)):
            here = self.me.location
            alike = (item for item in self.items.values() if item.class_name == pickup.name)
            lying = (item for item in alike if item.due_at <= self.time)
            taken = min(lying, key=lambda item: dist(item.location, here), default=None)
            if taken and dist(taken.location, here) < PICKUP_DISTANCE:
                taken.due_at = self.time + pickup.respawn_seconds

    def _killed(self, message: m.Killed) -> None:
        self._event(message)
        self.players.pop(message.id, None)

    def _died(self, message: m.Died) -> None:
        self._event(message)
        self._start_again()

    def _start_again(self) -> None:
        self.has_died = True
        self.spawned_at = None
        self.has_batch = self._has_body = False
        self.enemy = None
        self.players.clear()
        self.inventory = Inventory()
        self.questions.clear()

    def hostile_players(self) -> list[Player]:
        ours = self.me.team if self.team_game else NO_TEAM
        return [each for each in self.players.values() if ours == NO_TEAM or each.team != ours]

    def _choose_enemy(self) -> None:
        here, hostile = self.me.location, self.hostile_players()

        def remoteness(player: Player) -> float:
            preference = TARGET_SWITCH_RATIO if player is self.enemy else 1
            return dist(player.location, here) / preference

        if in_sight := [player for player in hostile if player.visible]:
            self.enemy = min(in_sight, key=remoteness)
        elif self.enemy not in hostile or self.time - self.enemy.seen_at > ENEMY_MEMORY:
            self.enemy = None


def _event_of(message: m.Message) -> Event | None:
    match message:
        case m.NoiseHeard():
            return Event("noise", message.source, message.source_class)
        case m.WallHit():
            return Event("wall", direction=message.normal)
        case m.Damaged():
            return Event("damaged", message.instigator, message.damage_type, message.damage)
        case m.Hit():
            return Event("hit", message.id, message.damage_type, message.damage)
        case m.Bumped():
            return Event("bumped", message.id)
        case m.InventoryAdded():
            return Event("picked_up", what=message.class_name)
        case m.PickupHeard():
            return Event("pickup_heard", message.player)
        case m.ProjectileComing():
            direction = message.direction.direction
            return Event("projectile", amount=message.seconds_left, direction=direction)
        case m.LedgeMet():
            return Event("fell" if message.fell else "ledge")
        case m.Killed():
            return Event("killed", message.id, message.killer or "")
        case m.Died():
            return Event("died", message.killer, message.damage_type)
        case m.ChatHeard():
            return Event("team_chat" if message.team_only else "chat", message.sender, message.text)
        case m.ZoneChanged(part="feet"):
            return Event("zone", what=message.id)
    return None
