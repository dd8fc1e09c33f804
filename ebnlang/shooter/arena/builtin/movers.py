"""Doors and lifts as players see and hear them."""

from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.vector import rounded
from ebnlang.shooter.gamebots.messages import MoverSeen, NoiseHeard
from ebnlang.shooter.level.kernels.level_arrays import FRACTION

MOVER_EARSHOT = 1000.0


class Movers:
    def __init__(self, world: World) -> None:
        self._world = world
        self._fractions = world.physics.movers[:, FRACTION].tolist()
        self._were_active = False
        for mover in range(len(self._fractions)):
            world.physics.objects.add(self._message(mover), mover=mover)

    def tick(self) -> None:
        physics = self._world.physics
        if not (physics.movers_active or self._were_active):
            return
        self._were_active = physics.movers_active
        before, self._fractions = self._fractions, physics.movers[:, FRACTION].tolist()
        for mover, (old, new) in enumerate(zip(before, self._fractions, strict=True)):
            if old != new:
                message = self._message(mover)
                physics.objects.update(message)
                if old in (0, 1):
                    noise = NoiseHeard(message.id, message.class_name)
                    self._world.sound(noise, None, message.location, MOVER_EARSHOT)

    def _message(self, number: int) -> MoverSeen:
        mover = self._world.physics.level.movers[number]
        place = rounded(mover.location + mover.travel * self._fractions[number])
        kind = "Lift" if mover.is_lift else "Door"
        return MoverSeen(self._world.id_of("Mover", number), place, class_name=kind)
