"""Plain facts about each pickup, by its kind and slot, for a network that chooses among them."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.guns import GUNS, USUAL_RANGE, firepower
from ebnlang.shooter.bot.measures.helpers import check_slot, metres_to, once_a_cycle
from ebnlang.shooter.bot.things import Item
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.weapons import WEAPONS

KINDS = ("health", "armor", "weapon", "ammo")


@measure("PickupSlotMetres")
def pickup_slot_metres(bot: Bot, kind: str, slot: int) -> float:
    return metres_to(bot, pickup_in(bot, kind, slot))


@measure("PickupSlotDueIn")
def pickup_slot_due_in(bot: Bot, kind: str, slot: int) -> float:
    """Seconds until it should be back; 0 if it should be there."""
    item = pickup_in(bot, kind, slot)
    return max(item.due_at - bot.time, 0.0) if item else math.inf


@measure("PickupSlotGain")
def pickup_slot_gain(bot: Bot, kind: str, slot: int) -> float:
    """The health, armor, firepower or rounds that it would add."""
    item = pickup_in(bot, kind, slot)
    return max(_gain(bot, item), 0.0) if item else 0.0


def pickup_in(bot: Bot, kind: str, slot: int) -> Item | None:
    check_slot(slot)
    items = _slots(bot).get(str(kind).casefold())
    if items is None:
        raise ValueError(f"a kind of pickup is Health, Armor, Weapon or Ammo, not {kind}")
    return items[slot - 1] if slot <= len(items) else None


@once_a_cycle
def _slots(bot: Bot) -> dict[str, list[Item]]:
    """Items are listed as they were first seen, and none is forgotten, so each keeps its slot."""
    items = bot.items
    return {kind: [item for item in items if item.kind == kind] for kind in KINDS}


def _gain(bot: Bot, item: Item) -> float:
    pickup = PICKUPS[item.class_name]
    if pickup.kind == "health":
        return min(pickup.amount, pickup.limit - bot.health)
    if pickup.kind == "armor":
        return pickup.amount - bot.armor  # at least: a piece tops up one of its own class
    if pickup.kind == "weapon":
        return GUNS[pickup.name].damage_at(USUAL_RANGE) - firepower(bot)
    for gun, rounds in bot.weapons.items():
        if gun in GUNS and WEAPONS[gun].ammo == pickup.ammo:
            return min(pickup.amount, pickup.limit - rounds)
    return 0.0
