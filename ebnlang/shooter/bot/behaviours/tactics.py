"""The champion's combat: one behaviour each for shooting, moving and looking."""

from collections.abc import Callable

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.combat import fire_if_visible, whereabouts
from ebnlang.shooter.bot.behaviours.footing import step_towards
from ebnlang.shooter.bot.behaviours.travel import Steps, bearing
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.guns import GUNS, USUAL_RANGE, loaded_guns
from ebnlang.shooter.bot.things import Player, location_of
from ebnlang.shooter.common.weapons import ENFORCER, MINIGUN, ROCKET_LAUNCHER

HELD_GUN_BONUS = 1.4  # another gun must be this much better, since a change takes time
SPRAYING = {ENFORCER.name, MINIGUN.name}  # their alternate fire is faster and wilder
SPRAY_WITHIN = 300.0
SURVIVES_OWN_BLAST = 80  # health plus armor; its own rocket may burst on a corner beside it
STRIDE = 200.0
STEEPEST_SLANT = 50.0  # degrees off the circle, towards the enemy or away
SLANT_PER_UNIT = 0.2  # of distance, from where it would like to be
LAP_SECONDS = (1.0, 2.5)
TURNING_TIME = 0.25  # seconds; events until then are about the old direction


@action("ShootByRange")
def shoot_by_range(bot: Bot) -> Steps:
    yield from shoot(bot, lambda: bot.enemy)


def shoot(bot: Bot, find_enemy: Callable[[], Player | None]) -> Steps:
    """Fire the gun that suits the distance. With none loaded, keep what is in hand."""
    try:
        while enemy := find_enemy():
            distance = bot.location.distance_to(enemy.location)
            _draw_for(bot, distance)
            yield fire_if_visible(bot, enemy, bot.weapon in SPRAYING and distance < SPRAY_WITHIN)
    finally:
        bot.stop_shooting()


@action("ReadyGun")
def ready_gun(bot: Bot) -> Steps:
    while True:
        bot.stop_shooting()
        _draw_for(bot, USUAL_RANGE)
        yield "READY"


@action("CircleEnemy")
def circle_enemy(bot: Bot) -> Steps:
    yield from circle(bot, lambda: bot.enemy)


def circle(bot: Bot, find_enemy: Callable[[], Player | None]) -> Steps:
    """Run across the line of fire, slanting in or out to the distance that suits the gun."""
    side = bot.random.choice((-1, 1))
    while True:
        started, seconds = bot.time, bot.random.uniform(*LAP_SECONDS)
        while bot.time < started + seconds:
            if (enemy := find_enemy()) is None:
                return
            target = whereabouts(bot, enemy)
            line = (location_of(target) - bot.location).flat
            gun = GUNS.get(bot.weapon)
            too_far = line.length - (gun.best_range if gun else USUAL_RANGE)
            slant = max(-STEEPEST_SLANT, min(too_far * SLANT_PER_UNIT, STEEPEST_SLANT))
            step = bot.location + line.unit.turned(side * (90 - slant)) * STRIDE
            step_towards(bot, step, facing=target)
            yield "CIRCLING"
            if bot.time > started + TURNING_TIME and _must_turn(bot):
                break
        side = -side


@action("LookBehind")
def look_behind(bot: Bot) -> Steps:
    """Keep turning while it moves, since a sound comes with no direction."""
    side = bot.random.choice((-90, 90))
    while True:
        for event in bot.events:
            if event.kind == "projectile" and event.direction:
                side = 90 if bot.rotation.direction.turned(90).dot(event.direction) > 0 else -90
        bot.turn_to(bearing(bot, side))
        yield "LOOKING"


def _draw_for(bot: Bot, distance: float) -> None:
    def merit(name: str) -> float:
        if name == ROCKET_LAUNCHER.name and bot.health + bot.armor < SURVIVES_OWN_BLAST:
            return 0.0
        return GUNS[name].damage_at(distance) * (HELD_GUN_BONUS if name == bot.weapon else 1.0)

    if name := max(loaded_guns(bot), key=merit, default=None):
        bot.select_weapon(name)


def _must_turn(bot: Bot) -> bool:
    """A projectile counts, since it is aimed at where the bot's present course leads."""
    return any(event.kind in ("wall", "ledge", "projectile") for event in bot.events)
