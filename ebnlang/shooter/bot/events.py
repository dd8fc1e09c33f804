"""From the messages that come between batches to the events that behaviours see."""

from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.gamebots import messages as m


def event_of(message: m.Message) -> Event | None:
    match message:
        case m.NoiseHeard():
            return Event("noise", message.source, message.source_class)
        case m.WallHit():
            return Event("wall", direction=message.normal)
        case m.Damaged():
            return Event("damaged", message.instigator, message.damage_type, message.damage)
        case m.Hit():
            return Event("hit", message.id, message.damage_type, message.damage)
        case m.Bumped():
            return Event("bumped", message.id)
        case m.InventoryAdded():
            return Event("picked_up", what=message.class_name)
        case m.PickupHeard():
            return Event("pickup_heard", message.player)
        case m.ProjectileComing():
            direction = message.direction.direction
            return Event("projectile", amount=message.seconds_left, direction=direction)
        case m.LedgeMet():
            return Event("fell" if message.fell else "ledge")
        case m.Killed():
            return Event("killed", message.id, message.killer or "")
        case m.Died():
            return Event("died", message.killer, message.damage_type)
        case m.ChatHeard():
            return Event("team_chat" if message.team_only else "chat", what=message.text)
        case m.ZoneChanged(part="feet"):
            return Event("zone", what=message.id)
    return None
