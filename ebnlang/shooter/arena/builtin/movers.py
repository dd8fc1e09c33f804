"""Doors and lifts as players see and hear them."""

from ebnlang.shooter.arena.builtin.numbers import rounded
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.gamebots.messages import MoverSeen, NoiseHeard
from ebnlang.shooter.level.kernels.layout import FRACTION

MOVER_CARRIES = 1000.0


class Movers:
    def __init__(self, world: World) -> None:
        self._world = world
        self._fractions = world.stage.movers[:, FRACTION].tolist()
        self._stirred = False
        for mover in range(len(self._fractions)):
            world.stage.scenery.add(self._message(mover), mover=mover)

    def tick(self) -> None:
        stage = self._world.stage
        if not (stage.movers_stir or self._stirred):
            return
        self._stirred = stage.movers_stir
        before, self._fractions = self._fractions, stage.movers[:, FRACTION].tolist()
        for mover, (old, new) in enumerate(zip(before, self._fractions, strict=True)):
            if old != new:
                message = self._message(mover)
                stage.scenery.update(message)
                if old in (0, 1):
                    noise = NoiseHeard(message.id, message.class_name)
                    self._world.sound(noise, None, message.location, MOVER_CARRIES)

    def _message(self, number: int) -> MoverSeen:
        mover = self._world.stage.level.movers[number]
        place = rounded(*mover.location + mover.travel * self._fractions[number])
        kind = "Lift" if mover.is_lift else "Door"
        return MoverSeen(self._world.id_of("Mover", number), place, class_name=kind)
