"""The commands that cost the server or the other players something: GETPATH and MESSAGE."""

from ebnlang.shooter.arena.builtin.kernels.layout import LEAPING
from ebnlang.shooter.arena.builtin.numbers import sane_place
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.gamebots.commands import GetPath, Say
from ebnlang.shooter.gamebots.lines import plain
from ebnlang.shooter.gamebots.messages import MOST_PATH_NODES, ChatHeard, PathFound

REQUESTS_PER_TICK = 4  # for each player; the rest wait, so that a flood slows only its sender


def serve_requests(player: Player, world: World) -> None:
    if player.alive and player.events & LEAPING:
        return  # a path from mid-air would lead back to the ledge
    for _ in range(min(len(player.requests), REQUESTS_PER_TICK)):
        request = player.requests.popleft()
        if isinstance(request, GetPath):
            player.outbox.append(_path(player, request, world))
        else:
            _chat(player, request, world)


def _path(player: Player, request: GetPath, world: World) -> PathFound:
    goal = sane_place(request.location)
    if goal is None or not player.alive:
        return PathFound(request.id)
    level = world.stage.level
    path = level.path(player.location, goal) or []
    nodes = [(world.id_of("PathNode", n), level.nodes[n].location) for n in path[:MOST_PATH_NODES]]
    return PathFound(request.id, tuple(nodes))


def _chat(speaker: Player, request: Say, world: World) -> None:
    """Where there are no teams, all chat is for everyone, as in Unreal."""
    message = ChatHeard(plain(request.text), request.team_only and world.has_teams, speaker.id)
    for player in world.players.values():
        if player is not speaker and (not message.team_only or world.are_allies(speaker, player)):
            player.outbox.append(message)
