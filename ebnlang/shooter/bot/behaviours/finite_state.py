"""A whole bot as one hand-wired state machine, in the manner of the thesis's first opponent.

It shares no behaviour with the networks, so that it is an independent baseline.
"""

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.travel import Steps, bearing
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.enemy import sees_enemy
from ebnlang.shooter.bot.things import Thing
from ebnlang.shooter.common.vector import Vector

LOW_HEALTH = 60
FIGHTING_RANGE = 300.0
ARRIVAL_DISTANCE = 35.0
RUN_TIMEOUT = 4.0  # seconds for one straight run
MOST_TURNS = 6  # two laps; then it runs off at random, or it would circle a bare corner for ever


@action("FiniteStateBot")
def finite_state_bot(bot: Bot) -> Steps:
    turns = 0  # in a row
    while True:
        if sees_enemy(bot):
            yield from _attack(bot)
        elif kit := _kit_in_reach(bot):
            yield from _run(bot, kit, "HEALING")
        elif not _was_hit(bot) and (node := _next_node(bot)):
            yield from _run(bot, node, "WANDERING")
        elif turns < MOST_TURNS:
            yield from _turn(bot, bearing(bot, 120, 200), 0.4)
            turns += 1
            continue
        else:
            yield from _turn(bot, bearing(bot, bot.random.uniform(0, 360)), 1.0)
        turns = 0


def _was_hit(bot: Bot) -> bool:
    return any(event.kind == "damaged" for event in bot.events)


def _kit_in_reach(bot: Bot) -> Thing | None:
    kits = (item for item in bot.items if item.kind == "health" and _is_open(bot, item))
    return next(kits, None) if bot.health < LOW_HEALTH else None


def _next_node(bot: Bot) -> Thing | None:
    nodes = [place for place in bot.places if _is_open(bot, place)]
    return bot.random.choice(nodes) if nodes else None


def _is_open(bot: Bot, thing: Thing) -> bool:
    return thing.visible and thing.reachable and thing.avoid_until <= bot.time


def _attack(bot: Bot) -> Steps:
    bot.select_weapon("Best")
    side, swap_at = 90, bot.time
    while (enemy := bot.enemy) and enemy.visible:
        if bot.time >= swap_at:
            side, swap_at = -side, bot.time + bot.random.uniform(0.5, 1.5)
        gap = enemy.location - bot.location
        closing = enemy.reachable and (gap.length > FIGHTING_RANGE or not bot.ammo)
        bot.run_to(enemy if closing else bot.location + gap.flat.turned(side), facing=enemy)
        bot.shoot(enemy)
        yield "ATTACKING"
    bot.stop_shooting()


def _run(bot: Bot, goal: Thing, state: str) -> Steps:
    deadline = bot.time + RUN_TIMEOUT
    goal.avoid_until = deadline + RUN_TIMEOUT
    while (goal.location - bot.location).flat.length > ARRIVAL_DISTANCE and bot.time < deadline:
        bot.run_to(goal)
        yield state
        if sees_enemy(bot) or _was_hit(bot):
            return


def _turn(bot: Bot, elsewhere: Vector, seconds: float) -> Steps:
    until = bot.time + seconds
    while bot.time < until and not sees_enemy(bot):
        bot.run_to(elsewhere)
        yield "TURNING"
