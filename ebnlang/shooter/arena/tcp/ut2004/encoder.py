"""Encodes one player's messages as UT2004's lines, at the rate that it asked for."""

import itertools
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.arena.tcp.ut2004.descriptions import (
    PROJECTILE_TYPES,
    amount_of,
    damage_traits,
    describe_volume,
    pickup_type,
    rounds_of,
    weapon_traits,
)
from ebnlang.shooter.arena.tcp.ut2004.map_info import PICKUP_REACH, MapInfo, describe_item
from ebnlang.shooter.arena.tcp.ut2004.rays import Rays, Traceable
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import Scene, Score, ThingView
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.common.weapons import ROCKET_LAUNCHER, WEAPONS
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.inbox import BATCH_PARTS
from ebnlang.shooter.gamebots.lines import compose
from ebnlang.shooter.gamebots.ut2004.forms import HELD_CLASS, MESSAGES, NUMBER, VECTOR
from ebnlang.shooter.gamebots.values import ROTATION

DEFAULT_VISION_TIME = 0.25
BATCHES_PER_SCOREBOARD = 5

SPOT_REPORTED_WITHIN = 120.0  # an item's node this near is reported whichever way the bot faces


class Encoder:
    def __init__(self, game: Game, map_info: MapInfo) -> None:
        self.vision_time = DEFAULT_VISION_TIME
        self.shooting = self.walking = False
        self.me: m.SelfState | None = None  # None while dead
        self.is_dead = True  # until SPW has been sent
        self.game_ids: dict[str, str] = {}  # of this life's weapons, by the ids that AIN gave
        self.rays = Rays(game, map_info.level) if isinstance(game, Traceable) else None
        self._game, self._map_info = game, map_info
        self._names: dict[str, str] | None = None  # of the players, by id, at the last batch
        self._for_next_batch: list[str] = []
        self._ticks_since_batch = 0
        self._batches = itertools.count()
        self._projectiles = itertools.count()

    def encode(self, messages: list[m.Message]) -> Iterator[str]:
        parts: list[m.Message] = []
        for message in messages:
            if type(message) in BATCH_PARTS:
                parts.append(message)
                continue
            if self.is_dead and isinstance(message, m.InventoryAdded | m.Begin):
                self.is_dead = False
                yield "SPW"
                # Or Pogamut would know of no volume, or still of the lava that it died in.
                yield describe_volume(f"{self._map_info.level}.{m.AIR}0")
            if isinstance(message, m.End):
                yield from self._batch(message.time, parts)
                parts = []
            else:
                yield from self._event(message)

    def _batch(self, time: float, parts: list[m.Message]) -> Iterator[str]:
        is_first_of_life = self.me is None
        me = self.me = next(part for part in parts if isinstance(part, m.SelfState))
        self._ticks_since_batch += 1
        ticks_apart = round(self.vision_time * BATCHES_PER_SECOND)
        if is_first_of_life or self._ticks_since_batch >= ticks_apart:
            self._ticks_since_batch = 0
            state = next((part for part in parts if isinstance(part, m.GameState)), m.GameState())
            yield from self._joins_and_leaves()
            yield MESSAGES.write(m.Begin(time))
            if next(self._batches) % BATCHES_PER_SCOREBOARD == 0:
                yield from describe_scores(state, self._game.scores())
            yield _describe_self(me, self._weapon_id(me.weapon), self.shooting, self.walking)
            yield from _describe_sights(me, state, parts, self._map_info)
            yield from self._for_next_batch
            self._for_next_batch = []
            if self.rays:
                yield from self.rays.describe(me)
            yield MESSAGES.write(m.End(time))
        yield compose(
            "UPD",
            Loc=VECTOR.write(me.location),
            Rot=ROTATION.write(me.rotation),
            Vel=VECTOR.write(me.velocity),
        )

    def _event(self, message: m.Message) -> Iterator[str]:
        match message:
            case m.Begin() | m.PlayerGlimpsed() | m.VoiceHeard():
                pass  # the first comes with its batch, and UT2004 has no others
            case m.ZoneChanged("feet", zone):
                yield describe_volume(zone)
            case m.ZoneChanged("head"):
                pass
            case m.ChatHeard(sender=str(sender)):
                speaker = self._game.scores().get(sender)
                yield compose(MESSAGES.write(message), Name=speaker.name if speaker else sender)
            case m.NoiseHeard() | m.PickupHeard() | m.ProjectileComing():
                if self.me is not None:
                    self._for_next_batch += self._sensed(self.me, message)
            case m.InventoryAdded():
                yield from self._pick_up(message)
            case m.WeaponChanged():
                yield from self._change_weapon(message.class_name)
            case m.PathFound(id, nodes):
                yield compose("SPTH", MessageId=id)
                for node, location in nodes:
                    yield compose("IPTH", RouteId=node, Location=VECTOR.write(location))
                yield "EPTH"
            case m.Damaged(_, kind, attacker):
                yield compose(MESSAGES.write(message), **damage_traits(kind, attacker))
            case m.Hit(damage_type=kind):
                yield compose(MESSAGES.write(message), **weapon_traits(kind))
            case m.Killed():
                yield _describe_death(message)
            case m.Died():
                self.me, self.is_dead, self.shooting = None, True, False
                self.game_ids, self._for_next_batch = {}, []
                yield _describe_death(message)
            case _:
                yield MESSAGES.write(message)

    def _joins_and_leaves(self) -> Iterator[str]:
        before, names = self._names, {id: score.name for id, score in self._game.scores().items()}
        self._names = names
        if before is not None and before.keys() != names.keys():
            yield from (compose("LEFT", Id=id, Name=before[id]) for id in before if id not in names)
            yield from (compose("JOIN", Id=id, Name=names[id]) for id in names if id not in before)

    def _sensed(
        self, me: m.SelfState, event: m.NoiseHeard | m.PickupHeard | m.ProjectileComing
    ) -> Iterator[str]:
        locate = self._map_info.locate_player
        if isinstance(event, m.ProjectileComing):
            yield self._warning(me, event)
        elif isinstance(event, m.NoiseHeard):
            yield _heard(MESSAGES.write(event), locate(event.source or "") or me.location, me)
        elif (place := locate(event.player or "")) and (item := self._map_info.item_at(place)):
            line = compose("HRP", Source=item.id, Type=pickup_type(item.class_name))
            yield _heard(line, item.location, me)

    def _warning(self, me: m.SelfState, coming: m.ProjectileComing) -> str:
        """The game gives only a time and a direction, so describe a rocket that fits them."""
        speed = ROCKET_LAUNCHER.projectile_speed or 0.0
        source = coming.direction.direction
        distance = max(speed * coming.seconds_left, 1.0)
        place = VECTOR.write(me.location + source * distance)
        return compose(
            "PRJ",
            Id=f"Projectile{next(self._projectiles)}",
            ImpactTime=NUMBER.write(coming.seconds_left),
            Direction=VECTOR.write(-source),
            Speed=NUMBER.write(speed),
            Velocity=VECTOR.write(source * -speed),
            Location=place,
            Origin=place,
            DamageRadius=NUMBER.write(ROCKET_LAUNCHER.splash_radius),
            Type=PROJECTILE_TYPES[ROCKET_LAUNCHER.name],
        )

    def _weapon_id(self, weapon: str) -> str:
        """As in UT2004, the level's name and then the weapon's class."""
        held = HELD_CLASS.write(weapon).rpartition(".")[2]
        return f"{self._map_info.level}.{held}" if weapon else held

    def _pick_up(self, added: m.InventoryAdded) -> Iterator[str]:
        name = added.class_name
        held = self._weapon_id(name) if name in WEAPONS else None
        if held and held not in self.game_ids:
            self.game_ids[held] = added.id
            yield compose("AIN", Id=held, Type=HELD_CLASS.write(name), PickupType=pickup_type(name))
        # Pogamut strikes an item off its list by the id that it had on the ground.
        id, location = added.id, ZERO
        if self.me is not None:
            location = self.me.location
            if item := self._map_info.item_at(location, name):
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

    def _change_weapon(self, name: str) -> Iterator[str]:
        """Pogamut takes the ammo of the weapon put down from WUP: its last batch may be old."""
        if (me := self.me) and me.weapon:
            rounds = rounds_of(me.weapon, me.ammo)
            yield compose(
                "WUP",
                Id=self._weapon_id(me.weapon),
                PrimaryAmmo=rounds,
                SecondaryAmmo=rounds,
                InventoryType=HELD_CLASS.write(me.weapon),
            )
        yield MESSAGES.write(m.WeaponChanged(self._weapon_id(name), name))


def _heard(line: str, place: Vector, me: m.SelfState) -> str:
    offset = place - me.location
    return compose(
        line, Rotation=ROTATION.write(Rotation.along(offset)), Distance=NUMBER.write(offset.length)
    )


def _describe_death(death: m.Killed | m.Died) -> str:
    traits = damage_traits(death.damage_type, death.killer)
    return compose(MESSAGES.write(death), Killer=None if death.killer else "None", **traits)


def _describe_self(me: m.SelfState, weapon_id: str, shooting: bool, walking: bool) -> str:
    rounds = rounds_of(me.weapon, me.ammo)
    return compose(
        MESSAGES.write(replace(me, ammo=rounds, shooting=shooting)),
        Vehicle=False,
        Weapon=weapon_id,
        SmallArmor=0,
        Adrenaline=0,
        Crouched=False,
        Walking=walking,
        FloorLocation=VECTOR.write(me.location - Vector(0, 0, HALF_HEIGHT)),
        FloorNormal=VECTOR.write((0, 0, 1)),
        Combo="None",
        UDamageTime=NUMBER.write(0),
        SecondaryAmmo=rounds,
    )


def describe_scores(state: m.GameState, scores: Mapping[str, Score]) -> Iterator[str]:
    for id, score in state.player_scores:
        yield compose("PLS", Id=id, Score=score, Deaths=scores[id].deaths if id in scores else 0)
    for team, score in state.team_scores:
        yield compose("TES", Id=f"Team{team}", Team=team, Score=score)


def _describe_sights(
    me: m.SelfState, state: m.GameState, parts: list[m.Message], map_info: MapInfo
) -> Iterator[str]:
    in_sight: set[str] = set()
    for part in parts:
        match part:
            case m.NodeSeen(id) | m.PointSeen(id):
                in_sight.add(id)
            case m.ItemSeen(id, location, name):
                in_sight.add(map_info.spots.get(id, id))
                yield describe_item(id, location, name, True)
            case m.PlayerSeen():
                firing = 2 if part.alt_firing else int(part.firing)
                yield compose(MESSAGES.write(part), Spectator=False, Crouched=False, Firing=firing)
            case m.MoverSeen():
                yield compose(MESSAGES.write(part), Visible=True)
            case m.FlagSeen(id):
                in_sight.add(id)
                yield compose(MESSAGES.write(part), Visible=True)
    yield from _describe_spots(me, in_sight, map_info)
    for id, owner in state.point_owners:
        yield compose("NAV", Id=id, Visible=id in in_sight, DomPoint=True, DomPointController=owner)
    for flag in map_info.flags:
        if flag.id in in_sight:
            continue
        if flag.team == state.have_flag:
            carried = m.FlagSeen(flag.id, me.location, flag.team, state="Held", holder=me.id)
            yield compose(MESSAGES.write(carried), Visible=True)
        else:
            held = state.enemy_has_flag if flag.team == me.team else None
            flag_state = "Held" if held else _state_of(flag, held is None, map_info.scene)
            yield compose("FLG", Id=flag.id, Team=flag.team, State=flag_state, Visible=False)


def _describe_spots(me: m.SelfState, in_sight: set[str], map_info: MapInfo) -> Iterator[str]:
    """Pogamut learns from these that an item is gone."""
    for thing in map_info.scene.things:
        spot = map_info.spots.get(thing.id)
        if spot and (
            spot in in_sight or me.location.distance_to(thing.location) < SPOT_REPORTED_WITHIN
        ):
            yield compose("NAV", Id=spot, Visible=True, ItemSpawned=thing.present)


def _state_of(at_base: ThingView, may_be_held: bool, scene: Scene) -> str:
    """UT2004 tells everybody the state of each flag, which the game's batches do not."""
    place = next((t for t in scene.things if t.id == at_base.id), at_base).location
    if place == at_base.location:
        return "Home"
    near = (p.health > 0 and p.location.distance_to(place) < PICKUP_REACH for p in scene.players)
    return "Held" if may_be_held and any(near) else "Dropped"
