"""All that the server knows of the engine's game, kept up tic by tic."""

from ebnlang.shooter.arena.doom.equipment import GUNS
from ebnlang.shooter.arena.doom.frames import CLIENT, LEVEL, TICS_PER_SECOND, Controls, Thing
from ebnlang.shooter.arena.doom.items import Item, Items
from ebnlang.shooter.arena.doom.paths import Paths
from ebnlang.shooter.arena.doom.process import EngineProcess
from ebnlang.shooter.arena.doom.roster import Death, Roster
from ebnlang.shooter.arena.doom.terrain import Terrain
from ebnlang.shooter.common.body import STARTING_HEALTH
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import PlayerView, Scene, Score, ThingView
from ebnlang.shooter.common.teams import NO_TEAM


class World:
    def __init__(self, engine: EngineProcess, bots: int) -> None:
        self._engine = engine
        self.terrain = Terrain(engine.layout)
        self.paths = Paths(self.terrain)
        self.items = Items(engine.layout.pickups)
        self.roster = Roster()
        self.time = 0.0  # stands still while the engine does
        self._clients = 0
        self._last_seen: dict[str, Thing] = {}
        self.step(Controls())
        for _ in range(bots):  # one at a time, so that each new body has one new name
            self.step(Controls(add_bot=True))
        # A bot may land on another as it joins. The match starts when all are on their feet.
        while not self.frame.client.alive or len(self.roster.bodies) < len(self.roster.scores) - 1:
            self.step(Controls())
        self.roster.scores = {name: Score(name, NO_TEAM) for name in self.roster.scores}

    def add_client(self, name: str | None) -> str:
        """Hand the client's body to a new player, and give that player's id."""
        self._clients += 1
        if not name or (name != CLIENT and name in self.roster.scores):
            name = f"Player{self._clients}"
        self.roster.scores[CLIENT] = Score(name, NO_TEAM)
        return self.id_of(CLIENT)

    def id_of(self, name: str) -> str:
        return f"{LEVEL}.Player{self._clients}" if name == CLIENT else f"{LEVEL}.{name}"

    def step(self, controls: Controls) -> tuple[list[Death], list[Item]]:
        """Play one tic, and tell who died in it and what the client picked up."""
        self.frame = self._engine.step(controls)
        self.time += 1 / TICS_PER_SECOND
        deaths = self.roster.update(self.frame)
        self._last_seen |= self.roster.bodies
        return deaths, self.items.taken_by_client(self.frame, self.time)

    def scores(self) -> dict[str, Score]:
        scores = self.roster.scores.items()
        return {
            self.id_of(name): score for name, score in scores if name != CLIENT or self._clients
        }

    def scene(self) -> Scene:
        me = self.frame.client
        players = []
        for name, score in self.roster.scores.items():
            if name == CLIENT:
                body, state = me.body, (me.health, me.armor, GUNS[me.slot].class_name)
            else:  # the engine tells nothing of a bot's health, armor or weapon
                health = STARTING_HEALTH if name in self.roster.bodies else 0
                body, state = self._last_seen[name], (health, 0, "")
            if name != CLIENT or self._clients:
                who = self.id_of(name), score.name, score.team
                players.append(PlayerView(*who, body.location, body.yaw, *state, score.frags))
        things = [
            ThingView(
                item.id, item.class_name, item.thing.location, item.back_at <= self.time, NO_TEAM
            )
            for item in self.items.all
        ]
        shots = [
            (missile.location - missile.velocity / BATCHES_PER_SECOND, missile.location)
            for missile in self.frame.missiles
        ]
        return Scene(players, things, shots, {})
