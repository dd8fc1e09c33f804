"""A bot's events and commands, in a few words each."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from ebnlang.shooter.bot.things import Event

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


def event_text(event: Event, player: str, names: Mapping[str, str]) -> str:
    """`player` is the id of the bot that it happened to, and `names` are the players', by id."""
    kind, who, what, amount, _ = event
    wording = _EVENTS.get(kind, "{kind} {what}")
    if not who and kind in _WITH_NOBODY:
        wording = _WITH_NOBODY[kind] + (" ({what})" if what else "")
    elif who == player:
        wording = _WITH_ITSELF.get(kind, wording)
    elif kind == "killed" and what == player:
        wording = "killed {who}"
    who = names.get(who, who) if who else _UNNAMED.get(kind, "someone")
    return wording.format(kind=kind, who=who, what=what, amount=amount)


def command_text(name: str, fields: Any, names: Mapping[str, str]) -> str:
    words = [name]
    for field, value in to_builtins(fields, enc_hook=float).items():
        if field in ("id", "target") and isinstance(value, str):
            words.insert(1, names.get(value) or value.rpartition(".")[2])  # less the level's name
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
