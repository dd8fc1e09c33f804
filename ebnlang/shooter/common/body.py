"""A player's body and senses, with Unreal Tournament's numbers."""

import math
from collections.abc import Sequence

RADIUS = 17.0
HALF_HEIGHT = 39.0  # a location is the body's centre
EYE_HEIGHT = 27.0  # above the centre
STEP_HEIGHT = 25.0

RUN_SPEED = 400.0
WALK_SPEED = 0.35 * RUN_SPEED
ACCELERATION = 2048.0
JUMP_SPEED = 325.0
GRAVITY = 950.0
HARMLESS_LANDING = 1075.0  # a faster one hurts
LAVA_DAMAGE_RATE = 40  # a second
TURN_RATE = 60_000.0  # rotation units a second

# A crumb is a point on a path. A bot this near to one turns to the next, and a level's edges are
# checked for such a bot.
NEAR_CRUMB = 30.0  # on the flat
SAME_FLOOR = 60.0  # in height
LEAST_PROGRESS = 20.0  # a bot that stays within this distance for a while is stuck

SIGHT_RANGE = 5000.0
VIEW_CONE_DEGREES = 90.0
VIEW_CONE_COSINE = math.cos(math.radians(VIEW_CONE_DEGREES / 2))  # from its axis to its edge

STARTING_HEALTH = 100


def has_reached(at: Sequence[float], place: Sequence[float], within: float = NEAR_CRUMB) -> bool:
    """Bots and the check of a level's edges must agree on this. A kernel compiles it too."""
    near = (place[0] - at[0]) ** 2 + (place[1] - at[1]) ** 2 <= within**2
    return near and abs(place[2] - at[2]) <= max(SAME_FLOOR, within)
