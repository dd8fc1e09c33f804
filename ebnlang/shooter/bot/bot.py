"""`bot`: all that a behaviour or a measure can see and do, the same on every server."""

from math import isfinite
from random import Random
from typing import Any

from ebnlang.agent.faults import Reporter, report_to_stderr
from ebnlang.shooter.bot.knowledge import ENEMY_MEMORY, Knowledge
from ebnlang.shooter.bot.orders import Orders
from ebnlang.shooter.bot.things import (
    Event,
    Flag,
    Item,
    Mover,
    Place,
    Player,
    Point,
    Where,
    location_of,
)
from ebnlang.shooter.common.pickups import class_name
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots.commands import CheckReach, GetPath, Jump, Say
from ebnlang.source.names import did_you_mean
from ebnlang.source.wording import plain_str, printable, quote


class Bot:
    def __init__(
        self,
        knowledge: Knowledge,
        orders: Orders,
        seed: int | str,
        report: Reporter = report_to_stderr,
    ) -> None:
        self._known = knowledge
        self._orders = orders
        self._report = report
        self._unknown_weapons: set[str] = set()  # each is reported once
        self.memory: dict[Any, Any] = {}  # the user's alone, so that they can save or clear it
        self.standard_memory: dict[Any, Any] = {}  # of the standard measures and behaviours
        self.random = Random(seed)
        self.route: list[Vector] = []  # the way that it is following, for a trace to show

    # Itself

    @property
    def id(self) -> str:
        return self._known.me.id

    @property
    def time(self) -> float:
        return self._known.time

    @property
    def spawned_at(self) -> float:
        return self.time if self._known.spawned_at is None else self._known.spawned_at

    @property
    def location(self) -> Vector:
        return self._known.me.location

    @property
    def rotation(self) -> Rotation:
        return self._known.me.rotation

    @property
    def velocity(self) -> Vector:
        return self._known.me.velocity

    @property
    def health(self) -> int:
        return self._known.me.health

    @property
    def armor(self) -> int:
        return self._known.me.armor

    @property
    def weapon(self) -> str:
        return self._known.me.weapon

    @property
    def weapons(self) -> dict[str, int]:
        """Each weapon that it carries, with the ammo for it."""
        return self._known.inventory.weapons

    @property
    def ammo(self) -> int:
        return self._known.me.ammo

    @property
    def team(self) -> int:
        return self._known.me.team

    # The world

    @property
    def enemy(self) -> Player | None:
        """The target: the nearest enemy in sight, or the one just lost from view."""
        return self._known.enemy

    @property
    def enemies(self) -> list[Player]:
        """Those in sight, and those just lost from view."""
        hostile = self._known.hostile_players()
        return [each for each in hostile if self.time - each.seen_at <= ENEMY_MEMORY]

    @property
    def players(self) -> list[Player]:
        return list(self._known.players.values())

    @property
    def items(self) -> list[Item]:
        return list(self._known.items.values())

    @property
    def places(self) -> list[Place]:
        return list(self._known.places.values())

    @property
    def flags(self) -> list[Flag]:
        return list(self._known.flags.values())

    @property
    def points(self) -> list[Point]:
        return list(self._known.points.values())

    @property
    def movers(self) -> list[Mover]:
        return list(self._known.movers.values())

    @property
    def has_flag(self) -> bool:
        return self._known.game.have_flag is not None

    @property
    def flag_stolen(self) -> bool:
        return self._known.game.enemy_has_flag

    @property
    def events(self) -> list[Event]:
        return self._known.events

    # Questions

    def path_to(self, place: Where) -> list[Place] | None:
        """The next places on the way there: none if it is close, or if there is no way."""
        path = self._known.questions.ask(GetPath, place, self.location, self.time)
        return None if path is None else list(path)

    def can_reach(self, place: Where) -> bool | None:
        """Whether the bot can run there in a straight line."""
        answer: bool | None = self._known.questions.ask(CheckReach, place, self.location, self.time)
        return answer

    # Commands

    def run_to(self, place: Where, facing: Where | None = None) -> None:
        self._orders.destination = location_of(place)
        self._orders.halt = False
        if facing is not None:
            self.turn_to(facing)

    def walk(self, on: bool = True) -> None:
        """Make `run_to` walk until told otherwise. Facing elsewhere, a bot always runs."""
        self._orders.walking = bool(on)

    def turn_to(self, place: Where) -> None:
        location = location_of(place)
        self._orders.facing = place if isinstance(place, Player) else location
        self._orders.turn = None

    def turn_by(self, degrees: float, *, up: float = 0.0) -> None:
        """Turn from where the bot faces, the way that `Vector.turned` does."""
        if not (isfinite(degrees) and isfinite(up)):
            raise ValueError(f"a turn must be finite, not {degrees!r} and {up!r} up")
        self._orders.turn_by(float(degrees), float(up))

    def stop(self) -> None:
        self._orders.destination = self._orders.facing = self._orders.turn = None
        self._orders.halt = True

    def jump(self) -> None:
        self._orders.once.append(Jump())

    def shoot(self, at: Where | None = None, *, alt: bool = False) -> None:
        """Keep firing at a player or a place: by default the enemy, or else straight ahead."""
        self._orders.shoot(self.enemy if at is None else at, bool(alt))

    def stop_shooting(self) -> None:
        self._orders.stop_shooting()

    def select_weapon(self, weapon: str = "Best") -> None:
        """Take a weapon in hand by its name. One that the bot does not carry is ignored."""
        if weapon.lower() == "best":
            self._orders.weapon = "Best"
        elif (name := class_name(weapon)) != self.weapon:
            self._orders.weapon = self._known.inventory.ids.get(name)
            if self._orders.weapon is None and name not in WEAPONS:
                self._note_unknown_weapon(name)

    def say(self, text: object, *, team_only: bool = False) -> None:
        self._orders.once.append(Say(plain_str(text), bool(team_only)))

    def _note_unknown_weapon(self, name: str) -> None:
        """It is no error, since another server may have weapons of its own."""
        if name not in self._unknown_weapons:
            self._unknown_weapons.add(name)
            hint = did_you_mean(name, WEAPONS) or f"; the arena's are {', '.join(WEAPONS)}"
            self._report(f"select_weapon ignores the unknown weapon {quote(printable(name))}{hint}")
