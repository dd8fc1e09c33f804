"""A bot's events and commands, in a few words each."""

import string
from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from ebnlang.shooter.bot.measures.blackboard import NOTE_IN_CHAT
from ebnlang.shooter.bot.measures.flags import MISSING
from ebnlang.shooter.bot.measures.points import FREE, OURS
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.teams import TEAM_NAMES
from ebnlang.shooter.gamebots.messages import AIR, LAVA, WATER, is_mover

_EVENTS = {
    "bumped": "bumped into {who}",
    "chat": "{who} said: {what}",
    "damaged": "took {amount:g} from {who}",
    "died": "was killed by {who}",
    "fell": "fell off a ledge",
    "hit": "hit {who} for {amount:g}",
    "killed": "{who} died",
    "ledge": "came to a ledge",
    "noise": "heard {who}",
    "picked_up": "picked up {what}",
    "pickup_heard": "heard {who} pick something up",
    "projectile": "saw a projectile coming",
    "team_chat": "{who} told the team: {what}",
    "wall": "ran into a wall",
    "zone": "entered {what}",
}
_UNNAMED = {"team_chat": "a teammate", "chat": "a player"}
_WITH_NOBODY = {"damaged": "took {amount:g}", "died": "died", "noise": "heard a noise"}
_WITH_ITSELF = {"damaged": "hurt itself for {amount:g}", "died": "killed itself"}
_ZONES = {AIR: "open air", WATER: "water", LAVA: "lava"}
_FLAG_NOTES = {
    ("base", "Home"): "the {team} base is found",
    ("flag", "Home"): "the {team} flag is at home",
    ("flag", "Held"): "the {team} flag is being carried",
    ("flag", "Dropped"): "the {team} flag has been dropped",
    ("flag", MISSING): "the {team} flag is missing",
}


def event_text(event: Event, player: str, names: Mapping[str, str], *, as_you: bool = False) -> str:
    """`player` is the id of the one that it happened to, and `names` are the players', by id."""
    kind, who, what, amount, _ = event
    wording = _EVENTS.get(kind, "{kind} {what}")
    if not who and kind in _WITH_NOBODY:
        wording = _WITH_NOBODY[kind] + (" ({what})" if what else "")
    elif who == player:
        wording = _WITH_ITSELF.get(kind, wording)
    elif kind == "killed" and what == player:
        wording = "killed {who}"
    elif kind == "noise" and is_mover(what):
        wording, what = "heard a {what}", what.lower()
    if as_you and not wording.startswith("{who}"):
        wording = "You " + wording.replace("was ", "were ").replace("itself", "yourself")
    if kind == "team_chat":
        what = _note_text(what, names)
    elif kind == "zone":
        what = _ZONES.get(short_id(what).rstrip(string.digits), what)
    who = names.get(who, who) if who else _UNNAMED.get(kind, "someone")
    return wording.format(kind=kind, who=who, what=what, amount=amount)


def _note_text(line: str, names: Mapping[str, str]) -> str:
    """A standard note in words, without its coordinates. Any other chat stays as it was said."""
    found = NOTE_IN_CHAT.fullmatch(line)
    if not found:
        return line
    subject, state = found[1], found[2]
    if subject in names and "." in state:  # a claim, whose state is the id of a point
        return f"going to {short_id(state)}"
    if state in (OURS, FREE):
        return f"{short_id(subject)} is {state.lower()}"
    team, _, thing = subject.partition("-")
    if team in TEAM_NAMES.values() and (thing, state) in _FLAG_NOTES:
        return _FLAG_NOTES[thing, state].format(team=team)
    return line


def short_id(id: str) -> str:
    """Without the level's name."""
    return id.rpartition(".")[2]


def command_text(name: str, fields: Any, names: Mapping[str, str]) -> str:
    words = [name]
    for field, value in to_builtins(fields, enc_hook=float).items():
        if field in ("id", "target") and isinstance(value, str):
            words.insert(1, names.get(value) or short_id(value))
        elif isinstance(value, list | tuple):
            words.append(f"({', '.join(map(_rounded, value))})")
        elif field == "walk":
            words.append("on" if value else "off")
        elif value is True:
            words.append(field)
        elif value:
            words.append(_rounded(value))
    return " ".join(words)


def _rounded(value: object) -> str:
    return f"{value:.0f}" if isinstance(value, float) else str(value)
