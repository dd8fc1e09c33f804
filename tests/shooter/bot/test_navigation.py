"""The D'Artagnan agents, in a walled yard and in Capture the Flag."""

from itertools import groupby

import pytest

import ebnlang
from ebnlang.agent import Vector, action
from ebnlang.shooter.arena.builtin.errand import Errand
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.behaviours.crumbs import follow_crumbs
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.measures.wanted_flag import wanted_flag
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.match.local import Entrant, LocalMatch
from tools.blueprint import Blueprint

START, FLAG = Vector(-400.0, 0.0, 39.0), Vector(400.0, 0.0, 39.0)
PAST_THE_WALL = Vector(0.0, 300.0, 39.0)


@pytest.fixture(scope="module")
def yard():
    """A short wall stands between the start and the flag, and a stair climbs along the south."""
    plan = Blueprint("Yard")
    plan.room((-448, 448), (-448, 448), (0, 384))
    plan.box((-16, 16), (-96, 96), (0, 160))
    plan.stairs((-160, 160), (-448, -320), (0, 160), along="x")
    plan.box((160, 448), (-448, -320), (0, 160))
    plan.spawn(-320, 0)
    plan.put("team_CTF_redflag", -320, 320)
    plan.put("team_CTF_blueflag", 320, 0)
    return level_from_bytes("yard.map", plan.text().encode())


class Trip:
    def __init__(self, level, net, mode=None, crumbs=None, seed=0):
        own = []
        if crumbs is not None:
            own.append(action("FollowCrumbs", resumes=True)(lambda bot: follow_crumbs(bot, crumbs)))
        self.game = BuiltinGame(level, mode or Errand(START, FLAG), seed)
        entrants = [Entrant(ebnlang.load(net), 0)]
        self.match = LocalMatch(self.game, entrants, standard_registry(own), seed, pytest.fail)
        [(self.player, self.agent)] = self.match.agents.items()
        self.cycles, self.places, self.events = [], [], set()

    def play(self, seconds=30, captures=1):
        end = self.match.seconds + seconds
        while self.match.seconds < end:
            self.match.step()
            if self.agent.cycle:
                self.cycles.append(self.agent.cycle)
                self.places.append(self.agent.bot.location)
                self.events |= {event.kind for event in self.agent.bot.events}
            if self.game.scores()[self.player].captures >= captures:
                return True
        return False

    @property
    def modules(self):
        return [name for name, _ in groupby(name for each in self.cycles for name in each.states)]

    @property
    def states(self):
        return {state for cycle in self.cycles for state in cycle.states.values()}

    @property
    def commands(self):
        return {type(command) for cycle in self.cycles for command in cycle.commands}


def test_the_random_agent_roams_the_same_wherever_the_flag_is(yard):
    trips = [Trip(yard, "random", Errand(START, flag)) for flag in (FLAG, PAST_THE_WALL)]
    other_seed = Trip(yard, "random", seed=1)
    for trip in (*trips, other_seed):
        trip.play(10, captures=2)
    assert trips[0].places == trips[1].places != other_seed.places
    assert max(map(START.distance_to, trips[0].places)) > 300


def test_with_the_goals_place_it_hits_the_wall_and_evades_without_asking(yard):
    trip = Trip(yard, "random-goal")
    assert trip.play()
    assert "wall" in trip.events
    assert "EVADING" in trip.states
    assert not trip.commands & {c.CheckReach, c.GetPath}


@pytest.mark.parametrize("seed", range(3))
def test_ping_turns_away_before_it_touches_the_wall(yard, seed):
    trip = Trip(yard, "ping", seed=seed)
    while "TURNING_AWAY" not in trip.states and trip.match.seconds < 2:
        trip.play(0.01)
    assert "TURNING_AWAY" in trip.states
    assert "wall" not in trip.events
    assert trip.play()
    assert trip.commands & {c.CheckReach, c.GetPath} == {c.CheckReach}


def test_ping_does_not_take_a_stair_for_an_obstacle(yard):
    trip = Trip(yard, "ping", Errand(Vector(-450, -480, 39), Vector(450, -480, 239)))
    assert trip.play(5)
    assert "TURNING_AWAY" not in trip.states


@pytest.mark.parametrize("net", ["breadcrumb", "dartagnan"])
def test_planned_crumbs_lead_round_the_wall(yard, net):
    trip = Trip(yard, net)
    assert trip.play(4)
    assert trip.modules == ["FollowCrumbs"]
    assert c.GetPath in trip.commands


def test_given_crumbs_are_followed_without_the_planner(yard):
    trip = Trip(yard, "breadcrumb", crumbs=[tuple(PAST_THE_WALL)])
    assert trip.play(4)
    assert min(map(PAST_THE_WALL.distance_to, trip.places)) < 40
    assert c.GetPath not in trip.commands


def test_a_trail_is_joined_at_the_last_crumb_in_reach(yard):
    behind = Vector(-500.0, 400.0, 39.0)
    trip = Trip(yard, "breadcrumb", crumbs=[behind, PAST_THE_WALL])
    assert trip.play(4)
    assert min(map(behind.distance_to, trip.places)) > 300


def test_attention_frees_a_bot_that_its_crumbs_leave_stuck(yard):
    assert not Trip(yard, "breadcrumb", crumbs=[]).play()
    trip = Trip(yard, "dartagnan", crumbs=[])
    assert trip.play(60)
    assert trip.modules[:3] == ["FollowCrumbs", "MoveAtRandom", "FollowCrumbs"]


def test_attention_does_not_keep_a_bot_from_a_slow_door_and_a_lift():
    plan = Blueprint("Shaft")
    plan.room((-448, 448), (-128, 128), (0, 512))
    plan.volume("func_door", (-160, -144), (-128, 128), (0, 512), angle=90, speed=40)
    plan.volume("func_plat", (80, 160), (-40, 40), (248, 256), height=248)
    plan.box((160, 448), (-128, 128), (0, 256))
    plan.spawn(-320, 0)
    shaft = level_from_bytes("shaft.map", plan.text().encode())
    assert Trip(shaft, "dartagnan", Errand(START, Vector(400, 0, 359))).play(20)


@pytest.mark.parametrize("net", ["random-goal", "ping", "breadcrumb", "dartagnan"])
def test_a_bot_that_has_arrived_stays(yard, net):
    trip = Trip(yard, net)
    assert trip.play()
    trip.play(4, captures=2)
    assert max(map(FLAG.distance_to, trip.places[-60:])) < 40


@pytest.mark.parametrize("net", ["random-goal", "ping", "breadcrumb", "dartagnan"])
def test_in_capture_the_flag_it_finds_the_flag_and_brings_it_home_again_and_again(yard, net):
    trip = Trip(yard, net, "ctf")
    assert trip.play(120, captures=2)
    assert trip.modules[0] == "Explore"


def test_a_carrier_follows_given_crumbs_back(yard):
    trip = Trip(yard, "breadcrumb", "ctf", crumbs=[(-200, -250, 39), (200, -250, 39)])
    assert trip.play(120)
    del trip.places[:]
    assert trip.play(15, captures=2)
    assert [south for south, _ in groupby(at.y < -200 for at in trip.places)].count(True) == 2


def hear(agent, time, *seen, team=0):
    me = m.SelfState("me", ZERO, Rotation(0, 0), team=team)
    return agent.react([m.Begin(time), me, *seen, m.End(time)])


def test_the_wanted_flag_is_the_other_sides_until_the_bot_carries_it():
    agent = BotAgent(ebnlang.load("breadcrumb"), standard_registry())
    hear(agent, 1, m.FlagSeen("red", START, 0))
    assert wanted_flag(agent.bot) is None
    hear(agent, 2, m.FlagSeen("blue", FLAG, 1))
    assert wanted_flag(agent.bot) == FLAG
    hear(agent, 3, m.FlagSeen("blue", PAST_THE_WALL, 1, state="Dropped"))
    assert wanted_flag(agent.bot) == PAST_THE_WALL
    hear(agent, 30)
    assert wanted_flag(agent.bot) == FLAG
    hear(agent, 31, m.GameState(have_flag=1))
    assert wanted_flag(agent.bot) == START


@pytest.mark.parametrize("net", ["ping", "breadcrumb"])
def test_a_server_that_answers_no_question_still_gets_a_run_at_the_flag(net):
    agent = BotAgent(ebnlang.load(net), standard_registry(), report=pytest.fail)
    batches = (hear(agent, tick / 20, m.FlagSeen("flag", FLAG), team=NO_TEAM) for tick in range(50))
    assert any(c.RunTo(FLAG) in commands for commands in batches)
