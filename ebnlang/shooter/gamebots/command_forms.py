"""The forms of the commands, which are UT99's and for the most part UT2004's too."""

from collections.abc import Mapping

from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots.forms import Field, Form
from ebnlang.shooter.gamebots.lines import Fields
from ebnlang.shooter.gamebots.values import (
    EXACT_NUMBER,
    EXACT_VECTOR,
    INTEGER,
    REFERENCE,
    ROTATION,
    TEXT,
    TRUTH,
    Value,
    read_integer,
    read_truth,
)


def _read_team(text: str) -> int | None:
    """A server picks the team of a bot that asks for an impossible one."""
    try:
        return read_integer(text)
    except ValueError:
        return None


_ID: Field = ("Id", "id", TEXT)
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
    Form("CHANGEWEAPON", c.ChangeWeapon, _ID),
    Form("CHECKREACH", c.CheckReach, _ID, _TARGET, _LOCATION, id=""),
    Form("GETPATH", c.GetPath, _ID, _LOCATION, id=""),
    Form("PING", c.Ping),
)
UT99_COMMANDS: tuple[Form[c.Command], ...] = (
    *COMMON_COMMANDS,
    Form("RUNTO", c.RunTo, _TARGET, _LOCATION),
    Form("STRAFE", c.Strafe, _LOCATION, _TARGET, ("Focus", "focus", EXACT_VECTOR)),
    Form("MESSAGE", c.Say, ("String", "text", TEXT), GLOBAL),
)

# A location or a rotation may come as three keys of its own.
_PARTS = {"location": ("x", "y", "z"), "rotation": ("pitch", "yaw", "roll")}


def read_by_form(
    forms: Mapping[str, Form[c.Command]], kind: str, fields: Fields
) -> c.Command | None:
    """None for an unknown kind; raises ValueError for a bad or missing value."""
    if kind not in forms:
        return None
    if "text" in fields:  # JavaBots sends chat under UT2004's key
        fields = {"string": fields["text"]} | fields
    for whole, parts in _PARTS.items():
        if whole not in fields and not fields.keys().isdisjoint(parts):
            fields = fields | {whole: ",".join(fields.get(part, "0") for part in parts)}
    return forms[kind].read(fields)
