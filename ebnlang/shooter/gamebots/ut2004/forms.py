"""The UT2004 lines that match a typed message or command key for key."""

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.forms import (
    CHAT_HEARD,
    CHAT_SAID,
    COMMON_COMMANDS,
    FLAG_FIELDS,
    GAME_RULES,
    GLOBAL,
    HEALTH_AND_ARMOR,
    ID,
    NO_ROTATION,
    CommandForms,
    Field,
    Form,
    MessageForms,
    body_fields,
    common_messages,
)
from ebnlang.shooter.gamebots.lines import plain
from ebnlang.shooter.gamebots.ut2004.classes import (
    GAME_TYPES,
    INVENTORY_TYPES,
    our_class,
    our_game_type,
)
from ebnlang.shooter.gamebots.values import (
    EXACT_VECTOR,
    INTEGER,
    REFERENCE,
    TEXT,
    TRUTH,
    Value,
    number_with,
    vector_with,
)

DECIMALS = 2
NUMBER = number_with(DECIMALS)
VECTOR = vector_with(DECIMALS)
SELF_PREFIX = "SELF_"
SHORTEST_VISION_TIME = 0.05  # seconds between batches
LONGEST_VISION_TIME = 2.0

HELD_CLASS = Value(lambda name: INVENTORY_TYPES.get(name) or plain(name) or "None", our_class)

_GAME_TYPE = Value(lambda name: GAME_TYPES.get(name) or plain(name), our_game_type)
_MOVER_CLASS = Value(lambda name: f"Engine.{plain(name)}", our_class)
_OWN_ID = Value(
    lambda id: SELF_PREFIX + plain(id), lambda text: plain(text).removeprefix(SELF_PREFIX)
)
_LOCATION: Field = ("Location", "location", VECTOR)

MESSAGES = MessageForms(
    *common_messages(DECIMALS, ("Id", "sender", REFERENCE), ("Text", "text", CHAT_HEARD)),
    Form("NFO", m.GameInfo, ("Gametype", "game_type", _GAME_TYPE), *GAME_RULES),
    Form(
        "SLF",
        m.SelfState,
        ("Id", "id", _OWN_ID),
        ("BotId", "id", TEXT),
        *body_fields(VECTOR),
        *HEALTH_AND_ARMOR,
        ("PrimaryAmmo", "ammo", INTEGER),
        ("AltFiring", "alt_firing", TRUTH),
        ("Shooting", "shooting", TRUTH),
    ),
    Form(
        "PLR",
        m.PlayerSeen,
        ID,
        *body_fields(VECTOR),
        ("Weapon", "weapon", HELD_CLASS),
        rotation=NO_ROTATION,
    ),
    Form(
        "MOV",
        m.MoverSeen,
        ID,
        _LOCATION,
        ("DamageTrig", "opens_when_shot", TRUTH),
        ("Type", "class_name", _MOVER_CLASS),
    ),
    Form("FLG", m.FlagSeen, ID, _LOCATION, *FLAG_FIELDS),
    Form("CWP", m.WeaponChanged, ID, ("Type", "class_name", HELD_CLASS)),
    Form(
        "HRN", m.NoiseHeard, ("Source", "source", REFERENCE), ("Type", "source_class", HELD_CLASS)
    ),
    Form("RCH", m.ReachChecked, ID, ("Reachable", "reachable", TRUTH), ("From", "origin", VECTOR)),
)


class Move(c.Command):
    """MOVE, which stands for both RUNTO and STRAFE. No game or agent ever sees one."""

    first: Vector
    second: Vector | None = None
    target: str | None = None
    focus: Vector | None = None


class MoveOn(c.Command):
    """CMOVE: straight ahead until told to stop, and turning steers."""


class Dodge(c.Command):
    """DODGE: a leap, in a direction whose X is the way that the bot faces."""

    direction: Vector
    focus: Vector | None = None


COMMANDS = CommandForms(
    *COMMON_COMMANDS,
    Form(
        "MOVE",
        Move,
        ("FirstLocation", "first", EXACT_VECTOR),
        ("SecondLocation", "second", EXACT_VECTOR),
        ("FocusTarget", "target", REFERENCE),
        ("FocusLocation", "focus", EXACT_VECTOR),
    ),
    Form("CMOVE", MoveOn),
    Form(
        "DODGE",
        Dodge,
        ("Direction", "direction", EXACT_VECTOR),
        ("FocusPoint", "focus", EXACT_VECTOR),
    ),
    Form("MESSAGE", c.Say, ("Text", "text", CHAT_SAID), GLOBAL),
)
