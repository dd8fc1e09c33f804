"""Bots that neither stall nor kill themselves."""

import math

import pytest

import ebnlang
from benchmarks.moving import LONGEST_STALL, play
from benchmarks.stall_judge import Judge
from ebnlang.agent import Vector, action, travel
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.behaviours.travel import run_for
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.level.loading import level_from_bytes, load_level
from ebnlang.shooter.match.local import Entrant, LocalMatch, line_up
from tests.shooter.bot.test_loop import AHEAD, EAGER, FAR, Script
from tools.blueprint import Blueprint

PLATFORM = Vector(1062.0, 160.0, 789.0)


def circling(script, seconds, radius=100.0):
    """The server answers at once, but the body only ever goes round."""
    answers = []
    while script.time < seconds:
        at = Vector(radius, 0.0, 0.0).turned(script.time * 120)
        sent, path = script.batch(before=answers, at=at), (("node", Vector(radius, 0.0, 0.0)),)
        answers = [m.PathFound(each.id, path) for each in sent if isinstance(each, c.GetPath)]
        answers += [m.ReachChecked(each.id, True) for each in sent if type(each) is c.CheckReach]
        yield script.agent.cycle.states["Act"]


@pytest.mark.parametrize("steps_a_run", [math.inf, 15])
def test_a_bot_that_goes_in_circles_gives_up_even_if_its_behaviour_keeps_restarting(steps_a_run):
    def go(bot):
        for count, state in enumerate(travel(bot, FAR)):
            yield state
            if count == steps_a_run:
                return

    script = Script(go)
    assert "GIVE_UP" in circling(script, 10)
    assert script.time > 5


def test_a_long_way_that_leads_away_from_the_goal_is_not_given_up():
    script, crumb = Script(lambda bot: travel(bot, FAR)), Vector(-9000.0, 0.0, 0.0)
    [question] = script.batch()
    script.batch(before=[m.PathFound(question.id, (("node", crumb),))])
    while script.time < 20:
        script.batch(at=Vector(-400 * script.time, 0.0, 0.0))
        assert script.agent.cycle.states == {"Act": "GOING_TO_PATH_POINT"}


def test_a_bot_that_bobs_in_water_does_not_wait_to_land():
    script = Script(lambda bot: travel(bot, FAR))
    for tick in range(20):
        me = m.SelfState("me", Vector(0.0, 0.0, 0.0), AHEAD, Vector(0, 0, 320 - tick % 14 * 47.5))
        commands = script.agent.react([m.Begin(tick / 20), me, m.End(tick / 20)])
        if any(isinstance(each, c.GetPath) for each in commands):
            break
    assert tick == 14


class Alone:
    def __init__(self, level, behaviour, start=None):
        self.game = BuiltinGame(level)
        entrant = Entrant(ebnlang.loads(EAGER.format("")))
        registry = standard_registry([action("Act")(behaviour)])
        self.match = LocalMatch(self.game, [entrant], registry, report=pytest.fail)
        [(self.player, self.agent)] = self.match.agents.items()
        if start:
            self.game.place(self.player, start)

    def play(self, seconds):
        places = []
        while self.match.seconds < seconds:
            self.match.step()
            places.append(self.agent.bot.location)
        assert self.game.scores()[self.player].deaths == 0
        return places


def rest(bot):
    while True:
        bot.stop()
        yield "RESTING"


def test_a_leap_that_missed_is_taken_again_from_its_very_start():
    """From the courtyard's stair, it falls short unless the bot goes right up to the crumb."""
    arrivals = []

    def go(bot):
        arrivals.append((yield from travel(bot, Vector(-440.0, 340.0, 159.0), 10)))
        yield from rest(bot)

    Alone(load_level("courtyard"), go, Vector(-500.0, 350.0, 39.0)).play(7)
    assert arrivals == [True]


def test_the_match_that_died_on_the_courtyards_stair_goes_on():
    outcome = play("courtyard", ("veteran", "reactive"), 90, 6113)
    assert max(outcome.no_nearer, outcome.confined) < LONGEST_STALL
    assert outcome.kills >= 8


def test_the_judge_sees_circling_that_giving_up_and_starting_again_does_not_end():
    script = Script(lambda bot: travel(bot, FAR))
    judge = Judge(script.bot, load_level("courtyard"))
    for _ in circling(script, 30):
        judge(None)
        judge.note_step(FAR)
    assert min(judge.longest_no_nearer, judge.longest_confined) > LONGEST_STALL


def over_the_void(target_x):
    """A floor with a pad, which throws towards a high platform, or straight up."""
    plan = Blueprint("Void")
    plan.room((-256, 1280), (-256, 512), (-768, 1280))
    plan.box((0, 320), (0, 256), (-16, 0))
    plan.box((760, 1100), (0, 256), (584, 600))
    plan.volume("trigger_push", (224, 288), (96, 160), (0, 8), target="top")
    plan.put("target_position", target_x, 128, 776, targetname="top")
    plan.volume("trigger_teleport", (1068, 1100), (0, 256), (600, 700), target="home")
    plan.put("misc_teleporter_dest", 64, 64, 8, targetname="home")
    plan.volume("trigger_hurt", (-256, 1280), (-256, 512), (-700, -600), dmg=9999)
    plan.put("item_health", 850, 128, 600)
    plan.spawn(64, 128)
    plan.spawn(64, 220)
    return level_from_bytes("void.map", plan.text().encode())


def test_a_journey_that_starts_again_in_a_pads_flight_still_lands():
    def go(bot):
        for state in travel(bot, PLATFORM):
            yield state
            if bot.location.z > 600:
                break
        yield from travel(bot, PLATFORM)
        yield from rest(bot)

    assert Alone(over_the_void(700), go).play(6)[-1].distance_to(PLATFORM) < 100


@pytest.mark.parametrize(("target_x", "height"), [(700, 789), (256, 39)])
def test_a_bot_that_blunders_on_to_a_pad_does_not_steer_into_the_void(target_x, height):
    def blunder(bot):
        yield from run_for(bot, Vector(600.0, 160.0, 39.0), 2.5, "BLUNDERING")
        while bot.velocity.z:
            yield "FALLING"
        yield from rest(bot)

    places = Alone(over_the_void(target_x), blunder).play(6)
    assert max(at.z for at in places) > 900
    assert places[-1].z == pytest.approx(height, abs=1)


def beside(hazard):
    plan = Blueprint("Brink")
    plan.room((-320, 320), (-320, 320), (-256, 320))
    plan.box((-320, -64), (-320, 320), (-256, 0))
    plan.box((-64, 320), (-320, -128), (-256, 0))
    plan.box((192, 320), (-128, 320), (-256, 0))
    if hazard == "lava":
        plan.box((-64, 192), (-128, 320), (-256, -8), "*lava")
    else:
        plan.volume("trigger_hurt", (-64, 192), (-128, 320), (-120, -118), dmg=9999)
    plan.spawn(-192, 128)
    plan.spawn(256, 128, angle=180)
    return level_from_bytes("brink.map", plan.text().encode())


@pytest.mark.parametrize("hazard", ["lava", "thin pit", "pad"])
def test_champions_fight_beside_a_hazard_and_do_not_die_of_it(hazard):
    game = BuiltinGame(over_the_void(700) if hazard == "pad" else beside(hazard), seed=1)
    champion = ebnlang.load("champion")
    match = LocalMatch(game, line_up([champion], [champion], "dm"), standard_registry(), 1)
    scores = [player.score for player in match.play(90).players]
    assert sum(score.kills for score in scores) >= 5
    assert [score.suicides for score in scores] == [0, 0]
