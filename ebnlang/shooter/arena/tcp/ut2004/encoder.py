"""Encodes one player's messages as UT2004's lines, at the rate that it asked for."""

import itertools
from collections.abc import Iterator

from ebnlang.shooter.arena.game import BATCHES_PER_SECOND, Game
from ebnlang.shooter.arena.tcp.ut2004.batch import describe_scores, describe_self, describe_sights
from ebnlang.shooter.arena.tcp.ut2004.catalogue import PROJECTILE_TYPES
from ebnlang.shooter.arena.tcp.ut2004.inventory import Inventory
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.rays import Rays, Traceable
from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.common.weapons import ROCKET_LAUNCHER
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.inbox import BATCH_PARTS
from ebnlang.shooter.gamebots.lines import compose
from ebnlang.shooter.gamebots.ut2004.forms import MESSAGES, NUMBER, VECTOR
from ebnlang.shooter.gamebots.values import ROTATION

DEFAULT_VISION_TIME = 0.25
BATCHES_PER_SCOREBOARD = 5

_Sound = m.NoiseHeard | m.PickupHeard


class Encoder:
    def __init__(self, game: Game, map_info: MapInfo) -> None:
        self.vision_time = DEFAULT_VISION_TIME
        self.shooting = self.walking = False
        self.me: m.SelfState | None = None  # None while dead
        self.is_dead = True  # until SPW has been sent
        self.inventory = Inventory(map_info)
        self.rays = Rays(game, map_info.level) if isinstance(game, Traceable) else None
        self._game, self._map_info = game, map_info
        self._names: dict[str, str] | None = None  # of the players, by id, at the last batch
        self._for_next_batch: list[_Sound | m.ProjectileComing] = []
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
            yield describe_self(me, self.inventory.id_of(me.weapon), self.shooting, self.walking)
            yield from describe_sights(me, state, parts, self._map_info)
            for held in self._for_next_batch:
                yield self._sound(me, held) if isinstance(held, _Sound) else self._warning(me, held)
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
            case m.ZoneChanged(part) if part != "body":
                pass
            case m.ChatHeard(sender=str(sender)):
                speaker = self._game.scores().get(sender)
                yield compose(MESSAGES.write(message), Name=speaker.name if speaker else sender)
            case m.NoiseHeard() | m.PickupHeard() | m.ProjectileComing():
                if not self.is_dead:
                    self._for_next_batch.append(message)
            case m.InventoryAdded():
                yield from self.inventory.add(message, self.me)
            case m.WeaponChanged():
                yield from self.inventory.change(message, self.me)
            case m.PathFound(id, nodes):
                yield compose("SPTH", MessageId=id)
                for node, location in nodes:
                    yield compose("IPTH", RouteId=node, Location=VECTOR.write(location))
                yield "EPTH"
            case m.Killed(killer=None):
                yield compose(MESSAGES.write(message), Killer="None")
            case m.Died(killer):
                self.me, self.is_dead, self.shooting = None, True, False
                self.inventory, self._for_next_batch = Inventory(self._map_info), []
                yield compose(MESSAGES.write(message), Killer=None if killer else "None")
            case _:
                yield MESSAGES.write(message)

    def _joins_and_leaves(self) -> Iterator[str]:
        before, names = self._names, {id: score.name for id, score in self._game.scores().items()}
        self._names = names
        if before is not None and before.keys() != names.keys():
            yield from (compose("LEFT", Id=id, Name=before[id]) for id in before if id not in names)
            yield from (compose("JOIN", Id=id, Name=names[id]) for id in names if id not in before)

    def _sound(self, me: m.SelfState, sound: _Sound) -> str:
        source = sound.source if isinstance(sound, m.NoiseHeard) else sound.player
        offset = (self._map_info.locate_player(source) or me.location) - me.location
        return compose(
            MESSAGES.write(sound),
            Rotation=ROTATION.write(Rotation.along(offset)),
            Distance=NUMBER.write(offset.length),
        )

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
