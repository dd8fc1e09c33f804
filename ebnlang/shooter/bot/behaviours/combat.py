"""The thesis's behaviours for a fight."""

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.footing import step_towards
from ebnlang.shooter.bot.behaviours.travel import Steps, bearing, run_for, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Place, Player, Where, location_of
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.common.weapons import HAMMER, WEAPONS

CLOSE_DISTANCE = 60.0
STRIKING_DISTANCE = 100.0
SIDESTEP = 250.0
SIDESTEP_SECONDS = (0.35, 0.7)  # varied, so that the turn cannot be foreseen


@action("GoToEnemy", resumes=True)
def go_to_enemy(bot: Bot) -> Steps:
    """Close in; on an enemy lost from view, that means the place where it was last seen."""
    while enemy := bot.enemy:
        for state in travel(bot, enemy, CLOSE_DISTANCE):
            if enemy.visible:
                bot.turn_to(enemy)
            yield state
            if bot.enemy is not enemy:
                break
        else:
            target = whereabouts(bot, enemy)
            step_towards(bot, target, facing=target)
            yield "CLOSE"


@action("GoAwayFromEnemy")
def go_away_from_enemy(bot: Bot) -> Steps:
    while enemy := bot.enemy:
        refuge = _refuge_from(bot, enemy)
        backwards = bot.location + (bot.location - enemy.location).flat.unit * SIDESTEP
        steps = travel(bot, refuge) if refuge else run_for(bot, backwards, 0.5, "BACKING_OFF")
        for state in steps:
            bot.turn_to(enemy)
            yield state
        yield "AWAY"


@action("Dodge")
def dodge(bot: Bot) -> Steps:
    """Step from side to side across the line of fire, turning to find an unseen attacker."""
    side = bot.random.choice((-90, 90))
    while True:
        threat = _threat(bot)
        aside = bot.location + (threat - bot.location).flat.unit.turned(side) * SIDESTEP
        started = bot.time
        until = started + bot.random.uniform(*SIDESTEP_SECONDS)
        while bot.time < until:
            enemy = bot.enemy
            step_towards(bot, aside, facing=enemy if enemy and enemy.visible else threat)
            yield "DODGING"
            blocked = any(event.kind == "wall" for event in bot.events) and bot.time > started + 0.1
            if blocked or bot.can_reach(aside) is False:
                break
        side = -side


@action("ShootEnemy")
def shoot_enemy(bot: Bot) -> Steps:
    try:
        while enemy := bot.enemy:
            carried = bot.weapons
            loaded = [name for name in WEAPONS if carried.get(name)]
            bot.select_weapon(loaded[-1] if loaded else HAMMER.name)
            yield fire_if_visible(bot, enemy)
    finally:
        bot.stop_shooting()


@action("FinalizeWithHammer")
def finalize_with_hammer(bot: Bot) -> Steps:
    approach = go_to_enemy(bot)
    try:
        while enemy := bot.enemy:
            bot.select_weapon(HAMMER.name)
            target = whereabouts(bot, enemy)
            if bot.location.distance_to(location_of(target)) > STRIKING_DISTANCE:
                next(approach)
            else:
                bot.stop()  # or it would slide past the enemy and lose sight of it
            bot.shoot(target)
            yield "HAMMERING" if bot.weapon == HAMMER.name else "DRAWING"
    finally:
        bot.stop_shooting()


@action("StopShooting")
def stop_shooting(bot: Bot) -> Steps:
    while True:
        bot.stop_shooting()
        yield "HOLDING_FIRE"


def fire_if_visible(bot: Bot, enemy: Player, alt: bool = False) -> str:
    if enemy.visible:
        bot.shoot(enemy, alt=alt)
        return "SHOOTING"
    bot.stop_shooting()
    return "HOLDING_FIRE"


def whereabouts(bot: Bot, player: Player) -> Where:
    """The player if it is in sight, or else where its last course has taken it."""
    if player.visible:
        return player
    return player.location + player.velocity.flat * min(bot.time - player.seen_at + 0.1, 0.7)


def _threat(bot: Bot) -> Vector:
    if bot.enemy and bot.time - bot.enemy.seen_at < 1.0:
        return bot.enemy.location
    for event in bot.events:
        if event.kind == "projectile" and event.direction:
            return bot.location + event.direction * 1000
    return bearing(bot, 150)


def _refuge_from(bot: Bot, enemy: Player) -> Place | None:
    """A nearby place that is much farther from the enemy than from the bot."""

    def safety(place: Place) -> float:
        trip = place.location.distance_to(bot.location)
        return place.location.distance_to(enemy.location) - 0.7 * trip

    here = bot.location.distance_to(enemy.location)
    safer = [place for place in bot.places if place.avoid_until <= bot.time]
    return max((place for place in safer if safety(place) > here + 30), key=safety, default=None)
