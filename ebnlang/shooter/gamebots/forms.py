"""A Form maps a line's keys to a record's attributes, so one table both writes and reads.

Here too are the forms that both dialects spell alike, but for decimals.
"""

from typing import Any, Generic, TypeVar

from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import LONGEST_LINE, Fields
from ebnlang.shooter.gamebots.values import (
    EXACT_NUMBER,
    EXACT_VECTOR,
    INTEGER,
    REFERENCE,
    ROTATION,
    TEXT,
    TRUTH,
    Value,
    number_with,
    read_integer,
    read_truth,
    text_up_to,
    vector_with,
)

Record = TypeVar("Record", covariant=True)

# A key as it is written, the attribute that it fills, and its type.
Field = tuple[str, str, Value]

_ZONE_KINDS = {"feet": "ZCF", "head": "ZCH", "body": "ZCB"}
# A command's location or rotation may come as three keys of its own.
_PARTS = {"location": ("x", "y", "z"), "rotation": ("pitch", "yaw", "roll")}


class Form(Generic[Record]):
    def __init__(self, kind: str, record: type[Record], *fields: Field, **defaults: Any) -> None:
        """`defaults` are for attributes that a line leaves out, or that its kind implies."""
        self.kind = kind
        self.record = record
        self._defaults = defaults
        self._writers = [(f" {{{key} ", name, value.write) for key, name, value in fields]
        self._readers = [(key.lower(), name, value.read) for key, name, value in fields]

    def write(self, record: object) -> str:
        line = self.kind
        for opening, name, write in self._writers:
            if (value := getattr(record, name)) is not None:
                line += f"{opening}{write(value)}}}"
        return line

    def read(self, fields: Fields) -> Record:
        """Raises ValueError for a bad value, or for a missing one that the record needs."""
        attributes = self._defaults.copy()
        for key, name, read in self._readers:
            if key in fields and (value := read(fields[key])) is not None:
                attributes[name] = value
        try:
            return self.record(**attributes)
        except TypeError:
            raise ValueError(f"{self.kind} lacks a value") from None


class _Forms(Generic[Record]):
    """A dialect's forms, found by a line's kind or by a record."""

    def __init__(self, *forms: Form[Record]) -> None:
        self.by_kind = {form.kind: form for form in forms}
        self._by_record = {form.record: form for form in forms}


class MessageForms(_Forms[m.Message]):
    def write(self, message: m.Message) -> str:
        if type(message) is m.ZoneChanged:
            return self.by_kind[_ZONE_KINDS[message.part]].write(message)
        if type(message) is m.ChatHeard:
            return self.by_kind["VMT" if message.team_only else "VMS"].write(message)
        return self._by_record[type(message)].write(message)


class CommandForms(_Forms[c.Command]):
    def write(self, command: c.Command) -> str:
        return self._by_record[type(command)].write(command)

    def read(self, kind: str, fields: Fields) -> c.Command | None:
        """None for an unknown kind; raises ValueError for a bad or missing value."""
        if kind not in self.by_kind:
            return None
        if "text" in fields:  # JavaBots sends chat under UT2004's key
            fields = {"string": fields["text"]} | fields
        for whole, parts in _PARTS.items():
            if whole not in fields and not fields.keys().isdisjoint(parts):
                fields = fields | {whole: ",".join(fields.get(part, "0") for part in parts)}
        return self.by_kind[kind].read(fields)


ID: Field = ("Id", "id", TEXT)
TEAM: Field = ("Team", "team", INTEGER)
HEALTH_AND_ARMOR: tuple[Field, ...] = (("Health", "health", INTEGER), ("Armor", "armor", INTEGER))
GAME_RULES: tuple[Field, ...] = (
    ("Level", "level", TEXT),
    ("TimeLimit", "time_limit", INTEGER),
    ("FragLimit", "frag_limit", INTEGER),
    ("GoalTeamScore", "goal_team_score", INTEGER),
    ("MaxTeams", "max_teams", INTEGER),
    ("MaxTeamSize", "max_team_size", INTEGER),
)

CHAT_HEARD = text_up_to(m.LONGEST_CHAT)
CHAT_SAID = text_up_to(LONGEST_LINE // 5)  # a character takes up to four bytes
NO_ROTATION = Rotation(0, 0)

_KILLER: Field = ("Killer", "killer", REFERENCE)
_DAMAGE: Field = ("Damage", "damage", INTEGER)
_DAMAGE_TYPE: Field = ("DamageType", "damage_type", TEXT)

_FLAG_STATES = {"home": "Home", "held": "Held", "dropped": "Dropped", "droped": "Dropped"}
FLAG_STATE = Value(TEXT.write, lambda text: _FLAG_STATES.get(text.strip().lower()))
FLAG_FIELDS: tuple[Field, ...] = (
    TEAM,
    ("State", "state", FLAG_STATE),
    ("Holder", "holder", REFERENCE),
)


def body_fields(vector: Value) -> tuple[Field, ...]:
    """What SLF and PLR both say of a player."""
    return (
        ("Rotation", "rotation", ROTATION),
        ("Location", "location", vector),
        ("Velocity", "velocity", vector),
        ("Name", "name", TEXT),
        TEAM,
    )


def common_messages(decimals: int, *chat: Field) -> tuple[Form[m.Message], ...]:
    number, vector = number_with(decimals), vector_with(decimals)
    location = ("Location", "location", vector)
    return (
        Form("BEG", m.Begin, ("Time", "time", number)),
        Form("END", m.End, ("Time", "time", number)),
        Form("VMS", m.ChatHeard, *chat),
        Form("VMT", m.ChatHeard, *chat, team_only=True),
        *(Form(kind, m.ZoneChanged, ID, part=part) for part, kind in _ZONE_KINDS.items()),
        Form("WAL", m.WallHit, ID, ("Normal", "normal", vector), location, id="", location=ZERO),
        Form("FAL", m.LedgeMet, ("Fell", "fell", TRUTH), location, fell=False, location=ZERO),
        Form("BMP", m.Bumped, ID, location, id="", location=ZERO),
        Form("KIL", m.Killed, ID, _KILLER, _DAMAGE_TYPE),
        Form("DIE", m.Died, _KILLER, _DAMAGE_TYPE),
        Form("DAM", m.Damaged, _DAMAGE, _DAMAGE_TYPE, ("Instigator", "instigator", REFERENCE)),
        Form("HIT", m.Hit, ID, _DAMAGE, _DAMAGE_TYPE),
        Form("PONG", m.Pong),
        Form("MAPCHANGE", m.MapChanging, ("MapName", "level", TEXT)),
        Form("FIN", m.GameOver),
    )


def _read_team(text: str) -> int | None:
    """A server picks the team of a bot that asks for an impossible one."""
    try:
        return read_integer(text)
    except ValueError:
        return None


_LOCATION: Field = ("Location", "location", EXACT_VECTOR)
_TARGET: Field = ("Target", "target", REFERENCE)
_AXIS = Value(
    lambda vertical: "Vertical" if vertical else "Horizontal",
    lambda text: text.strip().lower() == "vertical",
)
GLOBAL: Field = (
    "Global",
    "team_only",
    Value(lambda team_only: str(not team_only), lambda text: not read_truth(text)),
)

COMMON_COMMANDS: tuple[Form[c.Command], ...] = (
    Form(
        "INIT", c.Init, ("Name", "name", TEXT), ("Team", "team", Value(INTEGER.write, _read_team))
    ),
    Form("SETWALK", c.SetWalk, ("Walk", "walk", TRUTH), walk=False),
    Form("STOP", c.Stop),
    Form("JUMP", c.Jump),
    Form("TURNTO", c.TurnTo, _TARGET, ("Rotation", "rotation", ROTATION), _LOCATION),
    Form("ROTATE", c.Rotate, ("Amount", "amount", EXACT_NUMBER), ("Axis", "vertical", _AXIS)),
    Form("SHOOT", c.Shoot, _LOCATION, _TARGET, ("Alt", "alt", TRUTH)),
    Form("STOPSHOOT", c.StopShoot),
    Form("CHANGEWEAPON", c.ChangeWeapon, ID),
    Form("CHECKREACH", c.CheckReach, ID, _TARGET, _LOCATION, id=""),
    Form("GETPATH", c.GetPath, ID, _LOCATION, id=""),
    Form("PING", c.Ping),
)
UT99_COMMANDS = CommandForms(
    *COMMON_COMMANDS,
    Form("RUNTO", c.RunTo, _TARGET, _LOCATION),
    Form("STRAFE", c.Strafe, _LOCATION, _TARGET, ("Focus", "focus", EXACT_VECTOR)),
    Form("MESSAGE", c.Say, ("String", "text", CHAT_SAID), GLOBAL),
)
