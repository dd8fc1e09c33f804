"""Turns what happened to a body into messages and damage: walls, landings, water, lava, pits."""

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import FELL
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.body import HARMLESS_LANDING, LAVA_DAMAGE_RATE, WALK_SPEED
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.vector import FULL_TURN, Rotation, rounded
from ebnlang.shooter.gamebots.messages import (
    AIR,
    LAVA,
    WATER,
    LedgeMet,
    NoiseHeard,
    WallHit,
    ZoneChanged,
)
from ebnlang.shooter.level.kernels import level_arrays as body

FOOTSTEP_TICKS = 10
FOOTSTEP_EARSHOT = 600.0

DAMAGE_PER_SPEED = 0.15  # for each unit a second beyond a harmless landing
LAVA_TICKS = 5
LAVA_DAMAGE = LAVA_DAMAGE_RATE * LAVA_TICKS / BATCHES_PER_SECOND
BREATH_SECONDS, DROWNING_DAMAGE = 20.0, 5  # each second
FATAL = 1000  # more than health and armor together

ZONES = body.FEET_WET | body.IN_WATER | body.HEAD_WET | body.IN_LAVA
_PARTS = (("feet", body.FEET_WET), ("body", body.IN_WATER), ("head", body.HEAD_WET))


def handle_body_events(player: Player, world: World) -> None:
    events = player.events
    if events & ZONES != player.zones:
        _change_zones(player, events & ZONES, world)
    if world.ticks % FOOTSTEP_TICKS == 0 and player.velocity.flat.length > WALK_SPEED + 1:
        world.sound(NoiseHeard(player.id, "Footstep"), player, player.location, FOOTSTEP_EARSHOT)
    if not events:
        return
    state = world.physics.bodies.states[player.slot]
    if events & body.HIT_WALL:
        normal = rounded(state[body.WALL_X : body.WALL_Z + 1])
        player.outbox.append(WallHit(world.id_of("LevelInfo", 0), normal, player.location))
    if events & (body.AT_LEDGE | FELL):
        player.outbox.append(LedgeMet(bool(events & FELL), player.location))
    if events & (body.ARRIVED | body.TELEPORTED):
        player.stop_running()
    if events & body.TELEPORTED:
        player.rotation = Rotation(0, int(state[body.EXIT_YAW]) % FULL_TURN)
    if events & body.LANDED and not player.zones:
        excess = float(state[body.LANDING_SPEED]) - HARMLESS_LANDING
        if excess > 0:
            world.wound(player, None, excess * DAMAGE_PER_SPEED, "Fell")
    _apply_hazards(player, world)


def _apply_hazards(player: Player, world: World) -> None:
    if player.events & body.IN_PIT:
        world.wound(player, None, FATAL, "Fell")
    if player.zones & body.IN_LAVA and world.ticks % LAVA_TICKS == 0:
        world.wound(player, None, LAVA_DAMAGE, "Burned")
    out_of_breath = player.zones & body.HEAD_WET and world.time - player.dived_at > BREATH_SECONDS
    if out_of_breath and world.ticks % BATCHES_PER_SECOND == 0:
        world.wound(player, None, DROWNING_DAMAGE, "Drowned")


def _change_zones(player: Player, zones: int, world: World) -> None:
    for part, wet in _PARTS:
        if (entered := _zone(zones, wet)) != _zone(player.zones, wet):
            player.outbox.append(ZoneChanged(part, world.id_of(entered, 0)))
    if not player.zones & body.HEAD_WET:
        player.dived_at = world.time
    player.zones = zones


def _zone(zones: int, wet: int) -> str:
    if zones & body.IN_LAVA and wet == body.FEET_WET:
        return LAVA
    return WATER if zones & wet else AIR
