"""Plain facts about each enemy, by its slot, for a network that chooses its own target."""

import math
from itertools import count

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.helpers import check_slot, is_in_sight, metres_to, once_a_cycle
from ebnlang.shooter.bot.things import Player


@measure("EnemySlotMetres")
def enemy_slot_metres(bot: Bot, slot: int) -> float:
    """To where it was last seen."""
    return metres_to(bot, enemy_in(bot, slot))


@measure("EnemySlotUnseenFor")
def enemy_slot_unseen_for(bot: Bot, slot: int) -> float:
    enemy = enemy_in(bot, slot)
    return bot.time - enemy.seen_at if enemy else math.inf


@measure("EnemySlotAim")
def enemy_slot_aim(bot: Bot, slot: int) -> float:
    """The degrees by which it faces away from the bot."""
    enemy = enemy_in(bot, slot)
    if enemy is None or not is_in_sight(bot, enemy):
        return math.inf
    cosine = enemy.facing.flat.unit.dot((bot.location - enemy.location).flat.unit)
    return math.degrees(math.acos(max(-1.0, min(cosine, 1.0))))


@measure("EnemySlotFiring")
def enemy_slot_firing(bot: Bot, slot: int) -> float:
    enemy = enemy_in(bot, slot)
    return enemy is not None and enemy.firing and is_in_sight(bot, enemy)


def enemy_in(bot: Bot, slot: int) -> Player | None:
    check_slot(slot)
    return _slots(bot).get(slot)


@once_a_cycle
def _slots(bot: Bot) -> dict[int, Player]:
    """An enemy takes the lowest free slot, and keeps it for as long as it is known."""
    enemies, before = bot.enemies, bot.standard_memory.get(enemy_in, {})
    slots = {slot: enemy for slot, enemy in before.items() if enemy in enemies}
    # A freed slot stays empty for a cycle, so that no run or Commitment passes to a newcomer.
    if len(slots) == len(before):
        free = (slot for slot in count(1) if slot not in before)
        slots |= {next(free): enemy for enemy in enemies if enemy not in before.values()}
    bot.standard_memory[enemy_in] = slots
    return slots
