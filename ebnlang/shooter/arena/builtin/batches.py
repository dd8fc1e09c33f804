"""What a player is told of an instant: itself, the scores, and all that it sees."""

from ebnlang.shooter.arena.builtin.player import Player, Spot
from ebnlang.shooter.arena.builtin.rules import Rules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.gamebots.messages import (
    Begin,
    End,
    FlagSeen,
    Message,
    PlayerGlimpsed,
    PlayerSeen,
    SelfState,
)

GLIMPSE_TICKS = 15  # between two SEE


def batch_for(player: Player, world: World, rules: Rules) -> list[Message]:
    inventory, weapon = player.inventory, player.weapon
    me = SelfState(
        player.id,
        player.location,
        player.rotation,
        player.velocity,
        player.score.name,
        player.team,
        inventory.health,
        inventory.armor,
        weapon.name,
        inventory.rounds(weapon),
        player.firing and player.alt_firing,
    )
    batch: list[Message] = [Begin(world.time), me, rules.state_for(player)]
    if player.in_sight:
        batch += _players_seen(player, PlayerSeen)
    prepared = world.physics.objects.messages
    batch += [prepared[entry] for entry in player.things_seen]
    if flag := rules.flag_known_to(player):
        batch = [each for each in batch if not (type(each) is FlagSeen and each.id == flag.id)]
        batch.append(flag)
    batch.append(End(world.time))
    return batch


def glimpse(world: World) -> None:
    if world.ticks % GLIMPSE_TICKS == 0:
        for player in world.living:
            player.outbox += _players_seen(player, PlayerGlimpsed)


def spot_in_sight(player: Player, id: str | None, world: World) -> Spot | None:
    """Where the player or thing with this id is, if the last batch showed it."""
    if id is None:
        return None
    id = id.lower()
    for other in player.in_sight:
        if other.id.lower() == id:
            return Spot(other.location, other)
    prepared = world.physics.objects.messages
    things = (prepared[entry] for entry in player.things_seen)
    return next((Spot(thing.location) for thing in things if thing.id.lower() == id), None)


def _players_seen(player: Player, kind: type[PlayerSeen]) -> list[PlayerSeen]:
    return [
        kind(
            other.id,
            other.location,
            other.rotation,
            other.velocity,
            other.score.name,
            other.team,
            reachable,
            other.weapon.name,
            other.firing and not other.alt_firing,
            other.firing and other.alt_firing,
        )
        for other, reachable in player.in_sight.items()
    ]
