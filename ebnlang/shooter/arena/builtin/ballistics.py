"""What a shot hits, and the flight and blast of projectiles."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.common.weapons import Weapon
from ebnlang.shooter.gamebots.messages import NoiseHeard, ProjectileComing

HARDCORE = 1.5  # Unreal Tournament's default setting multiplies every weapon's damage by this
SHOT_RANGE = 10_000.0
GUNFIRE_EARSHOT = 2000.0
WARNING_DISTANCE = 100.0  # a projectile that will pass this near is "likely to hit"
BLAST_STANDOFF = 4.0  # a blast starts this far off the wall, which would otherwise block it


class FireMode(NamedTuple):
    weapon: Weapon
    spread: float  # the deviation of a shot from its aim, as a share of the range
    damage_type: str


@dataclass(slots=True)
class Projectile:
    shooter: Player
    fire: FireMode
    location: Vector
    direction: Vector
    stride: float  # the distance that it flies in a tick
    range_left: float = SHOT_RANGE


class Ballistics:
    def __init__(self, world: World) -> None:
        self._world = world
        self._projectiles: list[Projectile] = []
        self.shot_segments: list[tuple[Vector, Vector]] = []

    def strike(
        self,
        shooter: Player,
        fire: FireMode,
        direction: Vector,
        reach: float = SHOT_RANGE,
        force: float = 1.0,
    ) -> None:
        """A shot that arrives at once."""
        _, victim = self._fly(shooter, shooter.eyes, direction, reach)
        if victim:
            self._wound(victim, shooter, fire, force)

    def launch(self, shooter: Player, fire: FireMode, direction: Vector, speed: float) -> None:
        self._projectiles.append(
            Projectile(shooter, fire, shooter.eyes, direction, speed * TICK_SECONDS)
        )

    def warn(self, shooter: Player, direction: Vector, speed: float) -> None:
        """Send PRJ to those whom it will come near, if they stand or keep their course."""
        world, start = self._world, shooter.eyes
        free_way = SHOT_RANGE * world.physics.trace(start, start + direction * SHOT_RANGE)
        flight = direction * speed
        for player in world.living:
            if player is shooter or world.are_allies(shooter, player):
                continue
            offset = player.location - start
            for closing in (flight - player.velocity.flat, flight):
                seconds = min(offset.dot(closing) / closing.dot(closing), free_way / speed)
                if seconds > 0 and (offset - closing * seconds).length <= WARNING_DISTANCE:
                    player.outbox.append(
                        ProjectileComing(round(seconds, 2), Rotation.along(-direction))
                    )
                    break

    def tick(self) -> None:
        self.shot_segments = []
        if self._projectiles:
            self._projectiles = [shot for shot in self._projectiles if self._advance(shot)]

    def _advance(self, shot: Projectile) -> bool:
        """False once it has hit something or is out of range."""
        way, victim = self._fly(shot.shooter, shot.location, shot.direction, shot.stride)
        if victim is None and way >= shot.stride:
            shot.location += shot.direction * way
            shot.range_left -= way
            return shot.range_left > 0
        if victim:
            self._wound(victim, shot.shooter, shot.fire, 1.0)
        if shot.fire.weapon.splash_radius:
            self._blast(shot, shot.location + shot.direction * (way - BLAST_STANDOFF), victim)
        return False

    def _blast(self, shot: Projectile, centre: Vector, struck: Player | None) -> None:
        world = self._world
        world.sound(NoiseHeard(shot.shooter.id, "Explosion"), shot.shooter, centre, GUNFIRE_EARSHOT)
        for player in world.living:
            gap = max(0.0, math.dist(centre, player.location) - RADIUS)
            force = 1 - gap / shot.fire.weapon.splash_radius
            if (
                force > 0
                and player is not struck
                and world.physics.trace(centre, player.location) >= 1
            ):
                self._wound(player, shot.shooter, shot.fire, force)

    def _fly(
        self, shooter: Player, start: Vector, direction: Vector, reach: float
    ) -> tuple[float, Player | None]:
        """How far a shot gets, and whose body stops it."""
        way = reach * self._world.physics.trace(start, start + direction * reach)
        victim = None
        for player in self._world.living:
            if (
                player is not shooter
                and (entry := distance_to_body(start, direction, player)) < way
            ):
                way, victim = entry, player
        self.shot_segments.append((start, start + direction * way))
        return way, victim

    def _wound(self, victim: Player, shooter: Player, fire: FireMode, force: float) -> None:
        damage = self._world.random.randint(*fire.weapon.damage) * force * HARDCORE
        self._world.wound(victim, shooter, damage, fire.damage_type)


def distance_to_body(start: Vector, direction: Vector, player: Player) -> float:
    """How far a ray goes before it enters the player's cylinder: infinity if it never does."""
    centre = player.location
    x, y, z = centre[0] - start[0], centre[1] - start[1], centre[2] - start[2]
    dx, dy, dz = direction
    entry, leave = 0.0, math.inf
    if (flat := dx * dx + dy * dy) > 0:
        room = RADIUS * RADIUS * flat - (x * dy - y * dx) ** 2
        if room < 0:
            return math.inf
        nearest, half_chord = (x * dx + y * dy) / flat, math.sqrt(room) / flat
        entry, leave = max(entry, nearest - half_chord), nearest + half_chord
    elif math.hypot(x, y) > RADIUS:
        return math.inf
    if dz:
        level, half_span = z / dz, HALF_HEIGHT / abs(dz)
        entry, leave = max(entry, level - half_span), min(leave, level + half_span)
    elif abs(z) > HALF_HEIGHT:
        return math.inf
    return entry if entry <= leave else math.inf
