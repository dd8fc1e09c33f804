"""UT2004 reports every sound by the actor that played it, the bot's own sounds too."""

from collections import deque

from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import Fields
from ebnlang.shooter.gamebots.ut2004.batch_builder import BatchBuilder
from ebnlang.shooter.gamebots.ut2004.classes import our_class
from ebnlang.shooter.gamebots.ut2004.forms import NUMBER
from ebnlang.shooter.gamebots.values import read_reference

OWN_SOUND_WITHIN = 80.0  # the gun in its hands, or a pickup that it touched a batch ago
OWN_PICKUP_SECONDS = 1.0  # IPK comes at once, and the sound with the next batch
REMEMBERED_PICKUPS = 16


class Hearing:
    """Gives what UT99 would report: the sounds of others, with an id only for a player."""

    def __init__(self, batch: BatchBuilder) -> None:
        self._batch = batch
        self._taken: deque[tuple[str, float]] = deque(maxlen=REMEMBERED_PICKUPS)

    def note_pickup(self, id: str) -> None:
        self._taken.append((id, self._batch.time))

    def pickup(self, fields: Fields) -> m.PickupHeard | None:
        """The Source is the thing picked up."""
        source, now = fields.get("source"), self._batch.time
        taken = any(id == source and now - time <= OWN_PICKUP_SECONDS for id, time in self._taken)
        return None if taken or _is_at_hand(fields) else m.PickupHeard()

    def noise(self, fields: Fields) -> m.NoiseHeard | None:
        """The Source may be a weapon, a projectile, a mover or an effect."""
        source, me = read_reference(fields.get("source", "")), self._batch.me
        name = our_class(fields.get("type", ""))
        if me is not None and source == me.id:
            return None
        if source in self._batch.players or name.endswith("Pawn"):
            return m.NoiseHeard(source, name)
        return m.NoiseHeard(None, name) if m.is_mover(name) or not _is_at_hand(fields) else None


def _is_at_hand(fields: Fields) -> bool:
    distance = NUMBER.read(fields.get("distance", ""))
    return distance is not None and distance < OWN_SOUND_WITHIN
