"""Behaviours for Capture the Flag."""

from collections.abc import Callable

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.combat import dodge
from ebnlang.shooter.bot.behaviours.roaming import look_around
from ebnlang.shooter.bot.behaviours.supplies import TOUCHING
from ebnlang.shooter.bot.behaviours.teamwork import resumable_travel, search_level
from ebnlang.shooter.bot.behaviours.travel import Steps, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.blackboard import Note, blackboard
from ebnlang.shooter.bot.measures.enemy import sees_enemy
from ebnlang.shooter.bot.measures.flags import Flags, known_flags, note_missing
from ebnlang.shooter.common.body import has_reached

AT_THE_BASE = 300.0
ESCORTING_DISTANCE = 200.0
CHASING_DISTANCE = 100.0


@action("GoToKnownEnemyFlag")
@action("GoToEnemyFlagInSight")
@action("GoToReachableEnemyFlag")
def go_to_enemy_flag(bot: Bot) -> Steps:
    yield from _go_to_flag(bot, lambda flags: flags.enemy_flag, TOUCHING)


@action("ReturnOwnFlag")
def return_own_flag(bot: Bot) -> Steps:
    yield from _go_to_flag(bot, lambda flags: flags.dropped, TOUCHING)


@action("ChaseThief")
def chase_thief(bot: Bot) -> Steps:
    yield from _go_to_flag(bot, lambda flags: flags.thief, CHASING_DISTANCE)


@action("EscortCarrier")
def escort_carrier(bot: Bot) -> Steps:
    while carrier := known_flags(bot).carrier:
        yield from resumable_travel(bot, carrier, ESCORTING_DISTANCE)
        bot.stop()  # not to stand in its way
        yield "ESCORTING"


@action("CarryFlagToHomeBase")
def carry_flag_to_home_base(bot: Bot) -> Steps:
    """A capture needs our own flag at home, so the carrier may have to wait there for it."""
    first_spawn = blackboard(bot).first_spawn
    searching = search_level(bot, lambda place: -place.location.distance_to(first_spawn))
    while (base := known_flags(bot).base) is None:
        yield next(searching)
    while True:
        yield from travel(bot, base, TOUCHING)
        yield from _wait_for_our_flag(bot, base)


def _wait_for_our_flag(bot: Bot, base: Note) -> Steps:
    """Look round once; or dodge if an enemy is in sight, so as not to be an easy target."""
    was_stolen, saw_enemy = bot.flag_stolen, sees_enemy(bot)
    for _ in dodge(bot) if was_stolen and saw_enemy else look_around(bot):
        yield "WAITING_FOR_OUR_FLAG"
        has_strayed = not has_reached(bot.location, base.location, AT_THE_BASE)
        if has_strayed or (bot.flag_stolen, sees_enemy(bot)) != (was_stolen, saw_enemy):
            return


def _go_to_flag(bot: Bot, pick: Callable[[Flags], Note | None], within: float) -> Steps:
    flag = pick(known_flags(bot))
    if flag is None:
        return
    for state in resumable_travel(bot, flag, within):
        yield state
        if pick(known_flags(bot)) is not flag:
            return
    bot.run_to(flag)
    yield "ARRIVED"
    if pick(known_flags(bot)) is flag and not flag.visible:
        note_missing(bot, flag)
