"""What each command does. One that makes no sense does nothing, as on a real server."""

from ebnlang.shooter.arena.builtin.batches import spot_in_sight
from ebnlang.shooter.arena.builtin.kernels.arena_arrays import LEAPING
from ebnlang.shooter.arena.builtin.player import Player, Spin, Spot
from ebnlang.shooter.arena.builtin.sane_numbers import is_sane, sane_place
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.vector import Rotation, Vector, signed, upright
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots.lines import plain
from ebnlang.shooter.gamebots.messages import (
    MOST_PATH_NODES,
    ChatHeard,
    PathFound,
    Pong,
    ReachChecked,
)

REQUESTS_PER_TICK = 4  # for each player; the rest wait, so that a flood slows only its sender


def obey(player: Player, command: c.Command, world: World) -> None:
    match command:
        case c.GetPath() | c.Say():
            player.requests.append(command)
        case c.CheckReach(id, location, target):
            spot = _spot(player, target, location, world) if player.alive else None
            reachable = spot is not None and world.physics.level.reachable(
                player.location, spot.location
            )
            player.outbox.append(ReachChecked(id, reachable, player.location))
        case c.SetWalk(walk):
            player.walking = walk
        case c.Ping():
            player.outbox.append(Pong())
        case _ if player.alive:
            _control_body(player, command, world)


def _control_body(player: Player, command: c.Command, world: World) -> None:
    match command:
        case c.RunTo(location, target):
            if spot := _spot(player, target, location, world):
                player.destination, player.may_walk = spot, True
                _face(player, spot)
        case c.Strafe(location, target, focus):
            if place := sane_place(location):
                player.destination, player.may_walk = Spot(place), False
                _face(player, _spot(player, target, focus, world))
        case c.Stop():
            player.destination = player.facing = None
        case c.Jump():
            player.wants_jump = True
        case c.TurnTo(location, target, rotation):
            spot = spot_in_sight(player, target, world)
            if spot is None and rotation is not None and is_sane(*rotation):
                _face(player, upright(signed(round(rotation.pitch)), round(rotation.yaw)))
            elif spot := spot or _spot(player, None, location, world):
                _face(player, spot)
        case c.Rotate(amount, vertical) if is_sane(amount):
            pitch, yaw, _ = player.rotation
            turn = round(amount)
            _face(player, upright(signed(pitch) + turn, yaw) if vertical else Spin(turn))
        case c.Shoot(location, target, alt):
            player.firing, player.alt_firing = True, alt
            player.aim = _spot(player, target, location, world)
        case c.StopShoot():
            player.firing, player.aim = False, None
        case c.ChangeWeapon(id):
            inventory, wanted = player.inventory, id.lower()
            if wanted == "best":
                player.hold(inventory.best_weapon(), world.time)
            for name, weapon in inventory.weapons.items():
                is_named = wanted in (player.weapon_id(name).lower(), name.lower())
                if is_named and inventory.can_fire(weapon):
                    player.hold(weapon, world.time)


def _face(player: Player, facing: Spot | Spin | Rotation | None) -> None:
    player.facing, player.facing_settled = facing, False


def _spot(player: Player, target: str | None, location: Vector | None, world: World) -> Spot | None:
    """The target if it is in sight, and otherwise the location."""
    if spot := spot_in_sight(player, target, world):
        return spot
    place = sane_place(location)
    return Spot(place) if place else None


def serve_requests(player: Player, world: World) -> None:
    """GETPATH and MESSAGE are queued, since they load the server or the other players."""
    if player.alive and player.events & LEAPING:
        return  # a path from mid-air would lead back to the ledge
    for _ in range(min(len(player.requests), REQUESTS_PER_TICK)):
        request = player.requests.popleft()
        if isinstance(request, c.GetPath):
            player.outbox.append(_path(player, request, world))
        else:
            _chat(player, request, world)


def _path(player: Player, request: c.GetPath, world: World) -> PathFound:
    goal = sane_place(request.location)
    if goal is None or not player.alive:
        return PathFound(request.id)
    level = world.physics.level
    path = level.path(player.location, goal) or []
    nodes = [(world.id_of("PathNode", n), level.nodes[n].location) for n in path[:MOST_PATH_NODES]]
    return PathFound(request.id, tuple(nodes))


def _chat(speaker: Player, request: c.Say, world: World) -> None:
    """Where there are no teams, all chat is for everyone, as in Unreal."""
    message = ChatHeard(plain(request.text), request.team_only and world.has_teams, speaker.id)
    for player in world.players.values():
        if player is not speaker and (not message.team_only or world.are_allies(speaker, player)):
            player.outbox.append(message)
