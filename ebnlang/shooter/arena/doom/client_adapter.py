"""The one Gamebots player: its commands go to the engine, and frames come back as messages."""

from ebnlang.shooter.arena.doom import contacts
from ebnlang.shooter.arena.doom.controller import Controller
from ebnlang.shooter.arena.doom.equipment import GUNS
from ebnlang.shooter.arena.doom.frames import CLIENT, LEVEL, Controls, Frame, Thing
from ebnlang.shooter.arena.doom.items import Item
from ebnlang.shooter.arena.doom.roster import Death
from ebnlang.shooter.arena.doom.visibility import DECIMALS, Visibility, rounded
from ebnlang.shooter.arena.doom.world import World
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

FROZEN_SECONDS = 0.5  # the engine holds a new body still for up to this long
SECONDS_BETWEEN_BUMPS = 0.2


class ClientAdapter:
    def __init__(self, world: World) -> None:
        self._world = world
        self._visibility = Visibility(world.terrain, world.paths)
        self._outbox: list[m.Message] = []
        self._controller = Controller()
        self._players: dict[str, Thing] = {}  # those in sight, by id
        self._places: dict[str, Thing] = {}  # the items and nodes of the last batch
        self._warned_of: set[int] = set()
        self._next_bump_at = 0.0
        if world.frame.client.alive:
            self._begin_life()
            self._look()

    def obey(self, command: c.Command) -> None:
        frame, sights = self._world.frame, self._places | self._players
        me = frame.client
        match command:
            case c.Ping():
                self._outbox.append(m.Pong())
            case c.GetPath(id, location):
                nodes = self._world.paths.find(me.body.location, location) if me.alive else []
                self._outbox.append(m.PathFound(id, tuple(node[:2] for node in nodes)))
            case c.CheckReach(id, location, target):
                goal = sights[target].location if target in sights else location
                clear = bool(goal and me.alive and self._visibility.reachable(frame, [goal])[0])
                self._outbox.append(m.ReachChecked(id, clear, rounded(me.body.location)))
            case _ if me.alive:
                self._controller.obey(command, me, sights)

    def play_tic(self) -> None:
        world = self._world
        before, bodies = world.frame, world.roster.bodies
        controls = Controls()
        if before.client.alive:
            controls = self._controller.controls(before.client, self._places | self._players)
        deaths, taken = world.step(controls)
        me = world.frame.client
        if me.alive and not before.client.alive:
            self._begin_life()
        elif me.alive:
            self._report_inventory(before, taken)
            self._report_bumps(before.client.momentum + controls.thrust)
        self._report_damage(before, bodies, deaths)
        self._look()

    def take_messages(self, time: float) -> list[m.Message]:
        messages, self._outbox = self._outbox, []
        if self._world.frame.client.alive:
            messages += [*self._warnings(), m.Begin(time), *self._batch(), m.End(time)]
        return messages

    def _begin_life(self) -> None:
        me = self._world.frame.client
        self._controller = Controller()
        self._places = {}
        self._next_bump_at = self._world.time + FROZEN_SECONDS
        self._outbox += [m.InventoryAdded(GUNS[slot].id, GUNS[slot].class_name) for slot in me.ammo]
        self._outbox.append(m.WeaponChanged(GUNS[me.slot].id, GUNS[me.slot].class_name))

    def _look(self) -> None:
        world = self._world
        bodies = {world.id_of(name): body for name, body in world.roster.bodies.items()}
        self._players = self._visibility.visible(world.frame, bodies)

    def _report_inventory(self, before: Frame, taken: list[Item]) -> None:
        me = self._world.frame.client
        ids = {gun.class_name: gun.id for gun in GUNS.values()}
        for item in taken:
            self._outbox.append(
                m.InventoryAdded(ids.get(item.class_name, item.id), item.class_name)
            )
        ranks = list(GUNS)
        for slot in me.ammo:
            if slot not in before.client.ammo and ranks.index(slot) > ranks.index(me.slot):
                self._controller.obey(c.ChangeWeapon(GUNS[slot].id), me, {})
        if me.slot != before.client.slot:
            self._outbox.append(m.WeaponChanged(GUNS[me.slot].id, GUNS[me.slot].class_name))

    def _report_bumps(self, intended: Vector) -> None:
        world = self._world
        me = world.frame.client
        if world.time < self._next_bump_at or not (pushed := contacts.resistance(intended, me)):
            return
        if name := contacts.bumped(me, pushed, world.roster.bodies):
            place = rounded(world.roster.bodies[name].location)
            self._outbox.append(m.Bumped(world.id_of(name), place))
        elif (normal := world.terrain.wall_normal(me.body.location)) and normal.dot(intended) < 0:
            self._outbox.append(m.WallHit(LEVEL, rounded(normal), rounded(me.body.location)))
        else:
            return
        self._next_bump_at = world.time + SECONDS_BETWEEN_BUMPS

    def _report_damage(self, before: Frame, bodies: dict[str, Thing], deaths: list[Death]) -> None:
        world = self._world
        me = world.frame.client
        if (done := me.damage_done - before.client.damage_done) > 0:
            slain = next((death.victim for death in deaths if death.killer == CLIENT), None)
            if victim := slain or contacts.victim(world.frame, bodies):
                world.roster.scores[CLIENT].hits += 1
                self._outbox.append(m.Hit(world.id_of(victim), done, GUNS[me.slot].class_name))
        if (suffered := me.damage_taken - before.client.damage_taken) > 0:
            self._outbox.append(m.Damaged(suffered))
        for victim, killer, damage_type in deaths:
            killer = killer and world.id_of(killer)
            if victim == CLIENT:
                self._outbox.append(m.Died(killer, damage_type))
            else:
                self._outbox.append(m.Killed(world.id_of(victim), killer, damage_type))

    def _warnings(self) -> list[m.Message]:
        frame = self._world.frame
        missiles = {str(missile.number): missile for missile in frame.missiles}
        self._warned_of &= {missile.number for missile in frame.missiles}
        warnings: list[m.Message] = []
        for missile in self._visibility.visible(frame, missiles).values():
            seconds = contacts.seconds_to_impact(missile, frame.client)
            if seconds is not None and missile.number not in self._warned_of:
                self._warned_of.add(missile.number)
                source = Rotation.along(-missile.velocity)
                warnings.append(m.ProjectileComing(round(seconds, DECIMALS), source))
        return warnings

    def _batch(self) -> list[m.Message]:
        world, frame = self._world, self._world.frame
        me, scores = frame.client, world.scores()
        id = world.id_of(CLIENT)
        batch: list[m.Message] = [
            m.SelfState(
                id,
                rounded(me.body.location),
                me.rotation,
                rounded(me.body.velocity),
                scores[id].name,
                health=me.health,
                armor=me.armor,
                weapon=GUNS[me.slot].class_name,
                ammo=me.ammo.get(me.slot, 0),
            ),
            m.GameState(tuple((player, score.frags) for player, score in scores.items())),
        ]
        reachable = self._visibility.reachable(
            frame, [body.location for body in self._players.values()]
        )
        for (player, body), near in zip(self._players.items(), reachable, strict=True):
            place, velocity = rounded(body.location), rounded(body.velocity)
            facing, name = Rotation(0, body.yaw), scores[player].name
            batch.append(m.PlayerSeen(player, place, facing, velocity, name, reachable=near))
        items = self._visibility.items(frame, world.items.on_screen(frame))
        places: list[m.NodeSeen | m.ItemSeen] = [*self._visibility.nodes(frame), *items]
        self._places = {seen.id: Thing(-1, "", seen.location) for seen in places}
        return [*batch, *places]
