"""Bots that neither stall nor kill themselves."""

import math

import pytest

import ebnlang
from benchmarks.moving import LONGEST_STALL, play
from benchmarks.stall_judge import CONFINES, Judge
from ebnlang.agent import Vector, action, travel
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.behaviours.supplies import TOUCHING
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


def two_arcs():
    """Two floors, each with a pad that throws to the other across the void."""
    plan = Blueprint("Arc")
    plan.room((-1100, 1100), (-256, 256), (-768, 768))
    for side, y in ((-1, 0), (1, 160)):
        plan.box(sorted((500 * side, 1000 * side)), (-128, 256), (-16, 0))
        pad = sorted((560 * side, 624 * side))
        plan.volume("trigger_push", pad, (y - 32, y + 32), (0, 8), target=f"top{y}")
        plan.put("target_position", 0, y, 200, targetname=f"top{y}")
        plan.spawn(900 * side, 0, angle=90 + 90 * side)
    plan.volume("trigger_hurt", (-1100, 1100), (-256, 256), (-700, -600), dmg=9999)
    return plan


@pytest.mark.parametrize("x", range(0, 40, 8))
def test_a_bot_arrives_at_an_item_that_it_is_thrown_past(x):
    plan, arrivals = two_arcs(), []
    plan.put("item_armor_body", x, 0, 180, spawnflags=1)
    level = level_from_bytes("arc.map", plan.text().encode())

    def go(bot):
        arrivals.append((yield from travel(bot, level.items[0].location, TOUCHING)))
        yield from rest(bot)

    Alone(level, go, level.spawns[0].location).play(3)
    assert arrivals == [True]


@pytest.mark.parametrize(("spawnflags", "is_taken"), [(1, True), (0, False)])
def test_the_champion_takes_an_item_that_hangs_over_a_pit_and_follows_none_in(spawnflags, is_taken):
    plan = two_arcs()
    plan.put("item_armor_body", 0, 0, 180, spawnflags=spawnflags)
    game = BuiltinGame(level_from_bytes("arc.map", plan.text().encode()))
    match = LocalMatch(game, [Entrant(ebnlang.load("champion"))], standard_registry())
    assert match.play(60).players[0].score.deaths == 0
    assert (match.seats[0].agent.bot.armor > 0) == is_taken


def test_the_finite_state_bot_does_not_go_in_circles_when_no_node_will_do():
    game = BuiltinGame(load_level("courtyard"))
    match = LocalMatch(game, [Entrant(ebnlang.load("fsm"))], standard_registry())
    bot, places = match.seats[0].agent.bot, []
    while match.seconds < LONGEST_STALL:
        match.step()
        places.append(bot.location)
        for node in bot.places:
            node.avoid_until = math.inf
    last = places[len(places) // 4 :]
    assert max(last[0].distance_to(each) for each in last) > CONFINES


def beside_lava():
    plan = Blueprint("Brink")
    plan.room((-320, 320), (-320, 320), (-256, 320))
    plan.box((-320, -64), (-320, 320), (-256, 0))
    plan.box((-64, 320), (-320, -128), (-256, 0))
    plan.box((192, 320), (-128, 320), (-256, 0))
    plan.box((-64, 192), (-128, 320), (-256, -8), "*lava")
    plan.spawn(-192, 128)
    plan.spawn(256, 128, angle=180)
    return level_from_bytes("brink.map", plan.text().encode())


def over_a_thin_pit():
    """A floor lies a leap away, but the way down to it is through the trigger."""
    plan = Blueprint("Sheet")
    plan.room((-512, 800), (-512, 800), (-1024, 320))
    plan.box((0, 288), (0, 288), (-16, 0))
    plan.box((360, 800), (-512, 800), (-296, -280))
    plan.volume("trigger_hurt", (-512, 800), (-512, 800), (-120, -112), dmg=9999)
    plan.spawn(64, 64)
    plan.spawn(224, 224)
    return level_from_bytes("sheet.map", plan.text().encode())


HAZARDS = {"lava": beside_lava, "thin pit": over_a_thin_pit, "pad": lambda: over_the_void(700)}


@pytest.mark.parametrize("hazard", HAZARDS)
def test_champions_fight_beside_a_hazard_and_do_not_die_of_it(hazard):
    game = BuiltinGame(HAZARDS[hazard](), seed=1)
    champion = ebnlang.load("champion")
    match = LocalMatch(game, line_up([champion], [champion], "dm"), standard_registry(), 1)
    scores = [player.score for player in match.play(90).players]
    assert sum(score.kills for score in scores) >= 5
    assert [score.suicides for score in scores] == [0, 0]
