"""The UT99 dialect, both ways. Every message and command reads back as it was written."""

import re
import string
from collections.abc import Iterable

from ebnlang.shooter.common.pickups import PICKUPS, class_name
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.commands import Command
from ebnlang.shooter.gamebots.forms import (
    CHAT_HEARD,
    FLAG_FIELDS,
    GAME_RULES,
    HEALTH_AND_ARMOR,
    ID,
    NO_ROTATION,
    UT99_COMMANDS,
    Field,
    Form,
    MessageForms,
    body_fields,
    common_messages,
)
from ebnlang.shooter.gamebots.lines import Fields, compose, encode, parse, plain
from ebnlang.shooter.gamebots.values import (
    BIT,
    INTEGER,
    REFERENCE,
    ROTATION,
    TEXT,
    TRUTH,
    Value,
    number_with,
    read_integer,
    read_reference,
    read_vector,
    vector_with,
)

DECIMALS = 6

_GAME_SPELLINGS = {name: f"Botpack.{name}" for name in (*PICKUPS, *WEAPONS)} | {
    "Enforcer": "Botpack.enforcer",
    "Minigun2": "Botpack.minigun2",
}
_CLASS = Value(
    lambda name: _GAME_SPELLINGS.get(name) or plain(name), lambda text: class_name(plain(text))
)
_NUMBER, _VECTOR = number_with(DECIMALS), vector_with(DECIMALS)


def read_weapon(text: str) -> str:
    """A class, or an object's id, which is its class and a number: `DM-Deck.minigun20`."""
    name = _CLASS.read(read_reference(text) or "")
    stem = name.rstrip(string.digits)
    numbered = (class_name(name[:end]) for end in range(len(stem), len(stem) + 2))
    return next((each for each in numbered if each in WEAPONS), str(stem))


_REACHABLE: Field = ("Reachable", "reachable", TRUTH)
_OF_CLASS: Field = ("Class", "class_name", _CLASS)
_WEAPON: Field = ("Weapon", "weapon", Value(_CLASS.write, read_weapon))
# Unreal keeps these two as bytes. A client takes only 1 for true, and JavaBots reads neither.
_FIRING: Field = ("Firing", "firing", BIT)
_ALT_FIRING: Field = ("AltFiring", "alt_firing", BIT)
_SIGHTING: tuple[Field, ...] = (ID, ("Location", "location", _VECTOR), _REACHABLE)
_BODY: tuple[Field, ...] = (ID, *body_fields(_VECTOR), _WEAPON, _ALT_FIRING)
_PLAYER: tuple[Field, ...] = (*_BODY, _REACHABLE, _FIRING)

_MESSAGES = MessageForms(
    *common_messages(DECIMALS, ("String", "text", CHAT_HEARD)),
    Form("NFO", m.GameInfo, ("Gametype", "game_type", TEXT), *GAME_RULES),
    Form("SLF", m.SelfState, *_BODY, *HEALTH_AND_ARMOR, ("CurrentAmmo", "ammo", INTEGER)),
    Form("PLR", m.PlayerSeen, *_PLAYER, rotation=NO_ROTATION),
    Form("SEE", m.PlayerGlimpsed, *_PLAYER, rotation=NO_ROTATION),
    Form("NAV", m.NodeSeen, *_SIGHTING),
    Form("MOV", m.MoverSeen, *_SIGHTING, ("DamageTrig", "opens_when_shot", TRUTH), _OF_CLASS),
    Form("DOM", m.PointSeen, *_SIGHTING, ("Controller", "controller", INTEGER)),
    Form("FLG", m.FlagSeen, *_SIGHTING, *FLAG_FIELDS),
    Form("INV", m.ItemSeen, *_SIGHTING, _OF_CLASS),
    Form("AIN", m.InventoryAdded, ID, _OF_CLASS, class_name=""),
    Form("CWP", m.WeaponChanged, ID, _OF_CLASS, class_name=""),
    Form("VMG", m.VoiceHeard, ("Sender", "sender", TEXT), ("Type", "kind", TEXT), ID),
    Form("HRP", m.PickupHeard, ("Player", "player", REFERENCE)),
    Form(
        "HRN",
        m.NoiseHeard,
        ("Source", "source", REFERENCE),
        ("SourceClass", "source_class", _CLASS),
    ),
    Form(
        "PRJ",
        m.ProjectileComing,
        ("Time", "seconds_left", _NUMBER),
        ("Direction", "direction", ROTATION),
    ),
    Form("RCH", m.ReachChecked, ("ID", "id", TEXT), _REACHABLE, ("From", "origin", _VECTOR)),
)

# GAM alone nests its braces: `{PlayerScores {id 2} {id 5}}`.
_LIST = re.compile(r"\{(\w+)\s*((?:\{[^{}]*\}\s*)+)\}")
_ENTRY = re.compile(r"\{([^{}]*)\}")


def write_messages(messages: Iterable[m.Message]) -> bytes:
    return encode(map(_write_message, messages))


def write_commands(commands: Iterable[Command]) -> bytes:
    return encode(map(UT99_COMMANDS.write, commands))


def read_command(line: str) -> Command | None:
    """None for an unknown kind; raises ValueError for a bad or missing value."""
    return UT99_COMMANDS.read(*parse(line))


def read_message(line: str) -> m.Message | None:
    """None for an unknown kind; raises ValueError for a bad or missing value."""
    kind, fields = parse(line)
    if form := _MESSAGES.by_kind.get(kind):
        return form.read(fields)
    if kind == "GAM":
        return _read_game_state(line, fields)
    return _read_path(fields) if kind == "PTH" else None


def _write_message(message: m.Message) -> str:
    if type(message) is m.GameState:
        line = _write_game_state(message)
    elif type(message) is m.PathFound:
        steps = (f"{node} {_VECTOR.write(location)}" for node, location in message.nodes)
        line = compose("PTH", ID=message.id, **{str(at): step for at, step in enumerate(steps)})
    else:
        line = _MESSAGES.write(message)
    # JavaBots reads a kind up to the first space, even past the end of the line.
    return line if " " in line else line + " "


def _write_game_state(state: m.GameState) -> str:
    line = "GAM"
    # Scores are floats in Unreal, and a client cuts off their last character.
    for key, entries, (write, _) in (
        ("PlayerScores", state.player_scores, _NUMBER),
        ("TeamScores", state.team_scores, _NUMBER),
        ("DomPoints", state.point_owners, INTEGER),
    ):
        if entries:
            listed = " ".join(f"{{{plain(str(name))} {write(number)}}}" for name, number in entries)
            line += f" {{{key} {listed}}}"
    return compose(line, HaveFlag=state.have_flag, EnemyHasFlag=state.enemy_has_flag or None)


def _read_game_state(line: str, fields: Fields) -> m.GameState:
    # The protocol's own description spells both PlayerScore and PlayerScores.
    lists = {key.lower().rstrip("s"): listed for key, listed in _LIST.findall(line)}

    def entries(key: str) -> tuple[tuple[str, int], ...]:
        pairs = (entry.rpartition(" ") for entry in _ENTRY.findall(lists.get(key, "")))
        return tuple((plain(name), read_integer(number)) for name, _, number in pairs)

    return m.GameState(
        entries("playerscore"),
        tuple((read_integer(team), score) for team, score in entries("teamscore")),
        entries("dompoint"),
        INTEGER.read(fields.get("haveflag", "")),
        "enemyhasflag" in fields,
    )


def _read_path(fields: Fields) -> m.PathFound:
    nodes: list[tuple[str, Vector]] = []
    while (step := fields.get(str(len(nodes)))) is not None:
        node, _, location = step.partition(" ")
        nodes.append((plain(node), read_vector(location)))
    return m.PathFound(plain(fields.get("id", "")), tuple(nodes))
