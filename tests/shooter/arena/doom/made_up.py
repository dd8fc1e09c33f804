"""Frames and levels for tests that need no engine."""

from ebnlang.shooter.arena.doom.frames import ClientPlayer, Frame, Line, Sector, Thing
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector


def at(x, y, floor=0):
    return Vector(x, y, floor + HALF_HEIGHT)


def body(number, x=0, y=0, velocity=ZERO):
    return Thing(number, "DoomPlayer", at(x, y), 0, velocity)


def client(**changes):
    fresh = ClientPlayer(body(0), Rotation(0, 0), ZERO, 100, 0, 2, True, {1: 0, 2: 50}, 0, 0)
    return fresh._replace(**changes)


def frame(**changes):
    return Frame(client(), {}, [], [], [], frozenset(), [], {"Guest": 0})._replace(**changes)


def sectors(*rooms):
    """Each room is (corners, floor, ceiling). An edge that two of them share is open."""
    edges = [
        [tuple(sorted(ends)) for ends in zip(corners, corners[1:] + corners[:1], strict=True)]
        for corners, _, _ in rooms
    ]
    everywhere = [edge for room in edges for edge in room]
    return [
        Sector(floor, ceiling, [Line(*edge, everywhere.count(edge) == 1) for edge in own])
        for (_, floor, ceiling), own in zip(rooms, edges, strict=True)
    ]


def square(west):
    return [(west, 0), (west + 400, 0), (west + 400, 400), (west, 400)]
