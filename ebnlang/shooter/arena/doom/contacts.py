"""Infers hits, collisions and incoming missiles, which the engine does not report."""

from ebnlang.shooter.arena.doom.frames import SCALE, ClientPlayer, Frame, Thing
from ebnlang.shooter.common.body import RADIUS
from ebnlang.shooter.common.vector import Vector

BLOOD_DISTANCE = 3 * RADIUS  # from the blood to the centre of the body, which has moved since
SPLASH = 128 * SCALE + 2 * RADIUS
BUMPING = 3 * RADIUS  # between the centres of two square bodies that meet corner to corner
BLOCKED_SPEED_LOSS = 20.0  # losing this much of a tic's speed means that something is in the way
NEAR_MISS = 4 * RADIUS


def victim(frame: Frame, bodies: dict[str, Thing]) -> str | None:
    """Whom the client has just hurt; nobody, when it was a barrel."""
    here, ahead = frame.client.body.location, frame.client.rotation.direction
    bursts = [*frame.blasts, *(missile.location for missile in frame.missiles)]
    hurt = [
        name
        for name, body in bodies.items()
        if any(body.location.distance_to(wound) < BLOOD_DISTANCE + RADIUS for wound in frame.wounds)
        or any(body.location.distance_to(burst) < SPLASH for burst in bursts)
    ]
    return max(hurt, key=lambda name: (bodies[name].location - here).unit.dot(ahead), default=None)


def resistance(intended: Vector, me: ClientPlayer) -> Vector | None:
    """The way that the client was pushed back, if it fell short of the velocity that it had."""
    lost = (me.body.velocity - intended).flat
    return lost.unit if lost.length > BLOCKED_SPEED_LOSS and lost.dot(intended) < 0 else None


def bumped(me: ClientPlayer, pushed: Vector, bodies: dict[str, Thing]) -> str | None:
    for name, body in bodies.items():
        away = me.body.location - body.location
        if away.length < BUMPING and away.dot(pushed) > 0:
            return name
    return None


def seconds_to_impact(missile: Thing, me: ClientPlayer) -> float | None:
    """None unless it will pass close by."""
    way, speed = me.body.location - missile.location, missile.velocity.length
    along = way.dot(missile.velocity.unit)
    if along <= 0 or (way - missile.velocity.unit * along).length > NEAR_MISS:
        return None
    return along / speed
