"""Measures for Capture the Flag, from what the bot has seen and its team has told it."""

import math
from typing import NamedTuple

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.blackboard import REPEAT_NEWS_AFTER, Blackboard, Note, blackboard
from ebnlang.shooter.bot.measures.helpers import distance_to, is_in_sight, once_a_cycle
from ebnlang.shooter.common.teams import TEAM_NAMES, TEAMS

MISSING = "Missing"  # beside a flag's own states: it was not where it was thought to be
# Seconds for which a report of a flag is believed. After that it is taken to be at home.
BELIEVED_FOR = {"Held": 5.0, "Dropped": 25.0, MISSING: 8.0}
REPEAT_HELD_AFTER = 3.0


class Flags(NamedTuple):
    """Where the team believes that things are, or None."""

    base: Note | None = None  # our own
    enemy_flag: Note | None = None  # the enemy's flag, if it is there for the taking
    carrier: Note | None = None  # the teammate who has it
    thief: Note | None = None  # the enemy who has ours
    dropped: Note | None = None  # ours, lying in the field


@measure("CarryingFlag")
def carrying_flag(bot: Bot) -> float:
    return bot.has_flag


@measure("TeamHasEnemyFlag")
def team_has_enemy_flag(bot: Bot) -> float:
    return bot.has_flag or known_flags(bot).carrier is not None


@measure("TeamHasOwnFlag")
def team_has_own_flag(bot: Bot) -> float:
    return not bot.flag_stolen


@measure("OwnFlagInHomeBase")
def own_flag_in_home_base(bot: Bot) -> float:
    return not bot.flag_stolen and known_flags(bot).dropped is None


@measure("EnemyFlagInHomeBase")
def enemy_flag_in_home_base(bot: Bot) -> float:
    """True for the one cycle in which the bot captures: the flag goes straight back."""
    had_it = bot.standard_memory.get(enemy_flag_in_home_base, False)
    bot.standard_memory[enemy_flag_in_home_base] = bot.has_flag
    return had_it and not bot.has_flag and all(event.kind != "died" for event in bot.events)


@measure("KnownEnemyFlagDistance")
def known_enemy_flag_distance(bot: Bot) -> float:
    return distance_to(bot, known_flags(bot).enemy_flag)


@measure("VisibleEnemyFlagDistance")
def visible_enemy_flag_distance(bot: Bot) -> float:
    seen = (flag for flag in bot.flags if is_in_sight(bot, flag))
    in_sight = any(flag.team != bot.team for flag in seen)
    return known_enemy_flag_distance(bot) if in_sight else math.inf


@measure("ReachableEnemyFlagDistance")
def reachable_enemy_flag_distance(bot: Bot) -> float:
    enemy_flag = known_flags(bot).enemy_flag
    return visible_enemy_flag_distance(bot) if enemy_flag and enemy_flag.reachable else math.inf


@measure("CarrierDistance")
def carrier_distance(bot: Bot) -> float:
    return distance_to(bot, known_flags(bot).carrier)


@measure("ThiefDistance")
def thief_distance(bot: Bot) -> float:
    return distance_to(bot, known_flags(bot).thief)


@measure("DroppedFlagDistance")
def dropped_flag_distance(bot: Bot) -> float:
    return distance_to(bot, known_flags(bot).dropped)


@once_a_cycle
def known_flags(bot: Bot) -> Flags:
    if bot.team not in TEAMS:
        return Flags()
    board = blackboard(bot)
    _note_sightings(bot, board)
    ours, theirs = _whereabouts(board, bot.team), _whereabouts(board, 1 - bot.team)
    is_free = not bot.has_flag and theirs and theirs.avoid_until <= bot.time
    return Flags(
        base=board.notes.get(_base(bot.team)),
        enemy_flag=_if_in(theirs, "Home", "Dropped") if is_free else None,
        carrier=None if bot.has_flag else _if_in(theirs, "Held"),
        thief=_if_in(ours, "Held") if bot.flag_stolen else None,
        # If it was held a moment ago and is no longer, it may lie where the thief fell.
        dropped=None if bot.flag_stolen else _if_in(ours, "Dropped", "Held"),
    )


def note_missing(bot: Bot, note: Note) -> None:
    """The bot has come to where a flag should be, and it is not there."""
    subject = note.id.replace("-base", "-flag")
    blackboard(bot).post(subject, MISSING, note.location)


def _note_sightings(bot: Bot, board: Blackboard) -> None:
    for flag in bot.flags:
        if flag.team not in TEAMS:
            continue
        if flag.home:
            board.post(_base(flag.team), "Home", flag.home)
        if flag.visible:
            repeat_after = REPEAT_HELD_AFTER if flag.state == "Held" else REPEAT_NEWS_AFTER
            note = board.post(_flag(flag.team), flag.state, flag.location, repeat_after)
            note.visible, note.reachable = True, flag.reachable

    # The server tells a carrier nothing of the flag that it has just lost.
    theirs = _flag(1 - bot.team)
    if bot.has_flag:
        bot.standard_memory[_note_sightings] = bot.location
        board.post(theirs, "Held", bot.location, REPEAT_HELD_AFTER)
    elif (lost_at := bot.standard_memory.pop(_note_sightings, None)) and theirs in board.notes:
        base = board.notes.get(_base(1 - bot.team))
        if any(event.kind == "died" for event in bot.events):
            if board.age(board.notes[theirs]) > 0:  # unless it has a newer report
                board.post(theirs, "Dropped", lost_at)
        elif base:
            board.post(theirs, "Home", base.location)


def _whereabouts(board: Blackboard, team: int) -> Note | None:
    note = board.notes.get(_flag(team))
    if note and board.age(note) < BELIEVED_FOR.get(note.state, math.inf):
        return note
    return board.notes.get(_base(team))


def _if_in(note: Note | None, *states: str) -> Note | None:
    return note if note and note.state in states else None


def _flag(team: int) -> str:
    return f"{TEAM_NAMES[team]}-flag"


def _base(team: int) -> str:
    return f"{TEAM_NAMES[team]}-base"
