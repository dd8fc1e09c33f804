"""Acting on the enemy or the pickup in one slot. Which one is the network's choice."""

from ebnlang.agent.decorators import action
from ebnlang.agent.runner import Failed
from ebnlang.shooter.bot.behaviours.supplies import (
    LOOK_AGAIN_AFTER,
    MISSING_FOR,
    TOUCHING,
    is_missing,
)
from ebnlang.shooter.bot.behaviours.tactics import circle, shoot
from ebnlang.shooter.bot.behaviours.travel import Steps, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.enemy_slots import enemy_in
from ebnlang.shooter.bot.measures.pickup_slots import pickup_in
from ebnlang.shooter.bot.things import Item, Player

CHASE_TO_WITHIN = 60.0


@action("ShootSlot")
def shoot_slot(bot: Bot, slot: int) -> Steps:
    enemy = _needed_enemy(bot, slot)
    yield from shoot(bot, lambda: _if_known(bot, enemy))


@action("CircleSlot")
def circle_slot(bot: Bot, slot: int) -> Steps:
    enemy = _needed_enemy(bot, slot)
    yield from circle(bot, lambda: _if_known(bot, enemy))


@action("ChaseSlot")
def chase_slot(bot: Bot, slot: int) -> Steps:
    """Run to where the enemy was last seen, until it is in sight."""
    enemy = _needed_enemy(bot, slot)
    for state in travel(bot, enemy, CHASE_TO_WITHIN):
        if enemy.visible or not _if_known(bot, enemy):
            break
        yield state
    if not enemy.visible:
        raise Failed("the enemy was not found")


@action("FetchSlot")
def fetch_slot(bot: Bot, kind: str, slot: int) -> Steps:
    """Run over the pickup. One that is not there is not due again for a while, unless seen."""
    item = pickup_in(bot, kind, slot)
    if item is None:
        raise Failed("the slot is empty")
    due_at, missing_since = item.due_at, bot.time
    for state in _run_over(bot, item):
        yield state
        if item.due_at > max(due_at, bot.time):  # it has just taken it
            return
        if not is_missing(bot, item):
            missing_since = bot.time
        elif bot.time - missing_since > MISSING_FOR:
            break
    item.due_at = max(item.due_at, bot.time + LOOK_AGAIN_AFTER)
    raise Failed("the pickup is not there")


def _run_over(bot: Bot, item: Item) -> Steps:
    if not (yield from travel(bot, item, TOUCHING)):
        raise Failed("there is no way to the pickup")
    yield "ARRIVED"  # the message of a pickup may come a batch later


def _needed_enemy(bot: Bot, slot: int) -> Player:
    if enemy := enemy_in(bot, slot):
        return enemy
    raise Failed("the slot is empty")


def _if_known(bot: Bot, enemy: Player) -> Player | None:
    """A paused run may outlive its enemy, and must not go on with the slot's next one."""
    return enemy if enemy in bot.enemies else None
