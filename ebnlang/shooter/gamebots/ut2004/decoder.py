"""Turns a UT2004 server's lines, once the bot is in the game, into UT99's messages."""

import string
from collections import deque
from collections.abc import Callable

from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.common.weapons import HAMMER
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.commands import CheckReach
from ebnlang.shooter.gamebots.forms import FLAG_STATE
from ebnlang.shooter.gamebots.lines import Fields, plain
from ebnlang.shooter.gamebots.ut2004.batch_builder import BatchBuilder, Seen
from ebnlang.shooter.gamebots.ut2004.classes import is_weapon, our_class
from ebnlang.shooter.gamebots.ut2004.forms import MESSAGES
from ebnlang.shooter.gamebots.ut2004.hearing import Hearing
from ebnlang.shooter.gamebots.ut2004.reach import ReachMemory
from ebnlang.shooter.gamebots.values import (
    INTEGER,
    read_integer,
    read_number,
    read_reference,
    read_truth,
    read_vector,
)

NEAR_MISS = 150.0  # a projectile that will pass farther off than this is no threat
REMEMBERED_PROJECTILES = 64  # UT2004 lists each in every batch, and UT99 warns once


class Decoder:
    """A line with a bad value raises ValueError, and one that lacks a value KeyError."""

    def __init__(self, batch: BatchBuilder, ask: Callable[[list[CheckReach]], None]) -> None:
        self._batch = batch
        self._ask = ask
        self._weapons: dict[str, str] = {}  # classes by id, since SLF gives only the id
        self._just_added: str | None = None
        self._hearing = Hearing(batch)
        self._zone = m.AIR
        self._last_damage: m.Damaged | None = None
        self._path: m.PathFound | None = None
        self._warned_of: deque[str] = deque(maxlen=REMEMBERED_PROJECTILES)
        self._readers: dict[str, Callable[[Fields], m.Message | None]] = {
            "INV": self._item,
            "NAV": self._point,
            "FLG": self._flag,
            "PLS": lambda fields: batch.note_score(
                plain(fields["id"]), read_integer(fields["score"])
            ),
            "TES": lambda fields: batch.note_team_score(
                read_integer(fields["team"]), read_integer(fields["score"])
            ),
            "JOIN": lambda fields: batch.note_player(plain(fields["id"])),
            "HRP": self._hearing.pickup,
            "HRN": self._hearing.noise,
            "VCH": self._volume,
            "PRJ": self._projectile,
            "AIN": self._new_inventory,
            "IPK": self._pickup,
            "SPTH": self._path_start,
            "IPTH": self._path_node,
            "EPTH": self._path_end,
            "NFO": lambda fields: None,  # sent again at each pause, which is no new game
        }

    def read(self, kind: str, fields: Fields) -> list[m.Message]:
        if kind in self._readers:
            message = self._readers[kind](fields)
        elif kind in MESSAGES.by_kind:
            message = self._complete(MESSAGES.by_kind[kind].read(fields), fields)
        else:
            return []
        if isinstance(message, m.End):
            missing, questions = self._batch.end(message.time)
            self._ask(questions)
            return [*missing, message]
        if isinstance(message, m.GameOver) and self._batch.me:
            return [self._batch.game_state(self._batch.me), message]
        if isinstance(message, Seen):
            self._batch.see(message)
        return [message] if message else []

    def _complete(self, message: m.Message, fields: Fields) -> m.Message | None:
        match message:
            case m.Begin(time):
                self._batch.begin(time)
            case m.SelfState():
                weapon = fields.get("weapon", "")
                message.weapon = self._weapons.get(weapon) or our_class(
                    weapon.rstrip(string.digits)
                )
                if message.weapon == HAMMER.name:
                    message.ammo = 0  # the shield gun counts its shield's charge
                self._batch.me = message
            case m.PlayerSeen():
                mode = fields.get("firing", "").strip()
                message.firing, message.alt_firing = read_truth(mode), mode == "2"
            case m.WeaponChanged():
                self._weapons[message.id] = message.class_name
            case m.Damaged():
                self._last_damage = message
            case m.Hit(id) if self._batch.me and id == self._batch.me.id:
                # DAM names only an attacker in view. That of a bot's own blast precedes this HIT.
                if self._last_damage and not self._last_damage.instigator:
                    self._last_damage.instigator = id
                return None
            case m.Died():
                self._weapons.clear()
                self._zone = m.AIR
                self._batch.reach = ReachMemory()
            case m.ReachChecked() if self._batch.reach.take_answer(message.id, message.reachable):
                return None
        return message

    def _item(self, fields: Fields) -> m.Message:
        return m.ItemSeen(plain(fields["id"]), read_vector(fields["location"]), _class_of(fields))

    def _point(self, fields: Fields) -> m.Message | None:
        """The other nodes that come in batches only repeat what INV says."""
        id = plain(fields["id"])
        if not read_truth(fields.get("dompoint", "")) or id not in self._batch.nodes:
            return None
        controller = read_integer(fields.get("dompointcontroller", str(NO_TEAM)))
        self._batch.note_point(id, controller)
        if not read_truth(fields.get("visible", "")):
            return None
        return m.PointSeen(id, self._batch.nodes[id], controller=controller)

    def _flag(self, fields: Fields) -> m.Message | None:
        """Every flag is in every batch, but has a location only when in sight."""
        if FLAG_STATE.read(fields["state"]) == "Held":
            holder = read_reference(fields.get("holder", ""))
            self._batch.note_held_flag(read_integer(fields["team"]), holder)
        return MESSAGES.by_kind["FLG"].read(fields) if "location" in fields else None

    def _volume(self, fields: Fields) -> m.Message | None:
        """A volume's id need not say what it holds, so it gets the name of such a zone."""
        zone = m.WATER if read_truth(fields.get("watervolume", "")) else m.AIR
        zone = m.LAVA if read_truth(fields.get("paincausing", "")) else zone
        before, self._zone = self._zone, zone
        level = plain(fields.get("id", "")).rpartition(".")[0]
        return m.ZoneChanged("feet", f"{level}.{zone}0") if zone != before else None

    def _projectile(self, fields: Fields) -> m.Message | None:
        """Every projectile in sight is listed, the bot's own too."""
        heading = read_vector(fields["direction"]).unit
        if "location" in fields and not self._threatens(read_vector(fields["location"]), heading):
            return None
        if "id" in fields:
            if fields["id"] in self._warned_of:
                return None
            self._warned_of.append(fields["id"])
        return m.ProjectileComing(read_number(fields["impacttime"]), Rotation.along(-heading))

    def _threatens(self, location: Vector, heading: Vector) -> bool:
        if self._batch.me is None:
            return False
        offset = self._batch.me.location - location
        ahead = offset.dot(heading)
        return ahead > 0 and (offset - heading * ahead).length < NEAR_MISS

    def _new_inventory(self, fields: Fields) -> m.Message | None:
        """A new weapon gets an AIN and then an IPK; all else is left to its IPK."""
        id, name = plain(fields["id"]), _class_of(fields)
        if not is_weapon(name):
            return None
        self._weapons[id] = name
        self._just_added = id
        return m.InventoryAdded(id, name)

    def _pickup(self, fields: Fields) -> m.Message | None:
        self._hearing.note_pickup(fields["id"])
        held = read_reference(fields.get("inventoryid", ""))
        added, self._just_added = self._just_added, None
        if held is not None and held == added:
            return None
        name = _class_of(fields)
        return m.InventoryAdded(held if held and is_weapon(name) else plain(fields["id"]), name)

    def _path_start(self, fields: Fields) -> None:
        self._path = m.PathFound(plain(fields.get("messageid", "")))

    def _path_node(self, fields: Fields) -> None:
        # Until its node has been read the path is void: one with a gap would lead into a wall.
        path, self._path = self._path, None
        if path is not None:
            id = plain(fields["routeid"])
            location = (
                read_vector(fields["location"]) if "location" in fields else self._batch.nodes[id]
            )
            self._path = m.PathFound(path.id, (*path.nodes, (id, location))[: m.MOST_PATH_NODES])

    def _path_end(self, fields: Fields) -> m.Message | None:
        path, self._path = self._path, None
        return path


def _class_of(fields: Fields) -> str:
    return our_class(fields["type"], INTEGER.read(fields.get("amount", "")))
