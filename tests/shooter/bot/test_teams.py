"""The team agents in the built-in arena: whole matches, and staged situations."""

from functools import cache

import pytest

import ebnlang
from ebnlang.agent import Vector, action
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.gamebots.commands import Init, Say
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.shooter.match.open_game import open_game

RED_BASE, BLUE_BASE = Vector(-1880, 0, 79), Vector(1880, 0, 79)  # of bastions
WEST, CROSS, EAST = Vector(-1560, 0, 39), Vector(0, 0, 59), Vector(1560, 0, 39)  # of crossroads
FACING_WEST = 32768
TO_A_POINT = {"GoToFreeDominationPoint", "GoToKnownDominationPoint"}

load = cache(ebnlang.load)


def at(x, y):
    return Vector(x, y, 39.1)


class Stage:
    """Red bots, and dummies who do nothing but what the test does with them."""

    def __init__(self, mode, *red, blue=(), seed=0, own=()):
        self.game = open_game(mode=mode, seed=seed)
        entrants = line_up([*map(load, red)], [*map(load, blue)], mode)
        self.match = LocalMatch(self.game, entrants, standard_registry(own), seed, pytest.fail)
        self.ids, self.agents = list(self.match.agents), list(self.match.agents.values())

    def dummy(self, team, place, yaw=0):
        player = self.game.join(Init("Dummy", team))
        self.game.place(player, place, yaw)
        return player

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true."""
        for _ in range(round(seconds * 20)):
            self.match.step()
            if until():
                return True
        return False

    def doing(self, index=0):
        cycle = self.agents[index].cycle
        return cycle.states if cycle else {}

    def score(self, team=0):
        return self.game.scene().team_scores[team]


def carrier():
    """A raider that knows both bases, and has just taken the blue flag."""
    stage = Stage("ctf", "raider")
    stage.game.place(stage.ids[0], at(-1600, 0), FACING_WEST)
    stage.run(0.2)
    stage.game.place(stage.ids[0], at(1600, 0))
    assert stage.run(3, lambda: stage.agents[0].bot.has_flag)
    return stage


@pytest.mark.parametrize("seed", range(3))
def test_two_raiders_capture_against_two_veterans(seed):
    stage = Stage("ctf", "raider", "raider", blue=("veteran", "veteran"), seed=seed)
    assert stage.run(240, lambda: stage.score() > stage.score(1))


@pytest.mark.parametrize("seed", range(3))
def test_points_change_hands_between_two_teams_of_wardens(seed):
    stage = Stage("dom", "warden", "warden", blue=("warden", "warden"), seed=seed)
    owners, takings = {}, []

    def both_have_taken_one_from_the_other():
        for thing in stage.game.scene().things:
            if thing.class_name == "Point":
                if owners.get(thing.id) == 1 - thing.team:
                    takings.append(thing.team)
                owners[thing.id] = thing.team
        return set(takings) == {0, 1}

    assert stage.run(120, both_have_taken_one_from_the_other)


def test_a_carrier_shoots_at_an_enemy_but_runs_home():
    stage = carrier()
    stage.dummy(1, at(500, 200))
    seen = set()
    assert stage.run(20, lambda: seen.update(stage.doing()) or stage.score() == 1)
    assert "ShootEnemy" in seen
    assert not seen & {"GoToEnemy", "FinalizeWithHammer", "Explore"}
    assert stage.agents[0].cycle.inputs["EnemyFlagInHomeBase"] == 1


def test_a_carrier_that_never_saw_its_base_finds_it():
    stage = Stage("ctf", "raider")
    stage.run(0.05)  # born in its base, facing the gate
    stage.game.place(stage.ids[0], BLUE_BASE)
    assert stage.run(1, lambda: stage.agents[0].bot.has_flag)
    assert [flag.team for flag in stage.agents[0].bot.flags] == [1]
    assert stage.run(60, lambda: stage.score() == 1)


def test_a_carrier_waits_at_home_until_its_own_flag_is_back():
    stage = carrier()
    thief = stage.dummy(1, RED_BASE)
    stage.run(0.1)
    stage.game.place(thief, at(1000, -660))
    assert stage.run(20, lambda: "WAITING_FOR_OUR_FLAG" in stage.doing().values())
    stage.game.leave(thief)  # the flag lies far off, and goes home after 25 seconds
    assert not stage.run(20, lambda: stage.agents[0].bot.location.distance_to(RED_BASE) > 400)
    assert stage.run(10, lambda: stage.score() == 1)


def test_a_raider_kills_a_thief_and_returns_the_flag():
    stage = Stage("ctf", "raider")
    stage.game.place(stage.ids[0], at(-600, 600))
    thief = stage.dummy(1, RED_BASE)
    stage.run(0.1)
    stage.game.place(thief, at(600, 600))
    seen = set()

    def is_back():
        seen.update(stage.doing())
        red = next(t for t in stage.game.scene().things if (t.class_name, t.team) == ("Flag", 0))
        return red.location.distance_to(RED_BASE) < 50

    assert stage.run(15, is_back)
    assert {"ChaseThief", "ReturnOwnFlag"} <= seen


@pytest.mark.parametrize("speaks", [True, False])
def test_a_raider_learns_of_the_enemy_flag_from_its_teammate(speaks):
    mute = action("TellTeam")(lambda bot: None)
    stage = Stage("ctf", "raider", "raider", own=() if speaks else [mute])
    stage.game.place(stage.ids[0], at(1450, 0))
    stage.game.place(stage.ids[1], at(-600, 600), FACING_WEST)
    assert stage.run(0.6, lambda: "GoToKnownEnemyFlag" in stage.doing(1)) == speaks


def test_a_raider_gives_up_a_flag_that_is_not_where_it_was_told():
    stage = Stage("ctf", "raider")
    stage.game.place(stage.ids[0], at(-600, 600))
    stage.game.obey(stage.dummy(0, at(-1900, 400)), Say("blue-flag: Dropped at -200 600 39", True))
    assert stage.run(1, lambda: "GoToKnownEnemyFlag" in stage.doing())
    assert stage.run(3, lambda: "Scout" in stage.doing())


@pytest.mark.parametrize(("team", "is_shot"), [(0, False), (1, True)])
def test_only_an_enemy_is_shot_at(team, is_shot):
    stage = Stage("ctf", "raider")
    stage.game.place(stage.ids[0], at(-600, 600))
    stage.dummy(team, at(300, 600))
    assert stage.run(1, lambda: stage.agents[0].bot.ammo < 30) == is_shot


@pytest.mark.parametrize(("mode", "net"), [("ctf", "raider"), ("dom", "warden")])
def test_it_holds_fire_while_a_teammate_is_in_the_way(mode, net):
    rooted = [action(name)(lambda bot: bot.stop()) for name in ("Scout", "GoToEnemy", "Explore")]
    stage = Stage(mode, net, own=rooted)
    y = {"ctf": 600, "dom": 860}[mode]
    stage.dummy(1, at(700, y))
    mate = stage.dummy(0, at(500, y))

    def has_fired():
        return stage.agents[0].bot.ammo < 30

    stage.game.place(stage.ids[0], at(200, y))
    assert not stage.run(2, has_fired)
    assert "HoldFire" in stage.doing()
    stage.game.place(mate, at(-500, y))
    assert stage.run(2, has_fired)


@pytest.mark.parametrize(("holder", "goes"), [(0, False), (1, True)])
def test_a_warden_walks_only_to_a_point_that_its_team_lacks(holder, goes):
    stage = Stage("dom", "warden")
    stage.game.place(stage.ids[0], at(0, 1000))
    toucher = stage.dummy(holder, CROSS)
    stage.run(0.1)
    stage.game.leave(toucher)
    stage.game.place(stage.ids[0], at(-400, 0))
    assert stage.run(1, lambda: TO_A_POINT & set(stage.doing())) == goes
    assert len(stage.agents[0].bot.points) == 1


def test_two_wardens_share_out_the_points():
    stage = Stage("dom", "warden", "warden")
    for index in (0, 1):
        stage.game.place(stage.ids[index], at(-300 - 100 * index, 860))
    caller = stage.dummy(0, at(840, -860))
    for name, (x, y, z) in {"west": WEST, "east": EAST}.items():
        stage.game.obey(caller, Say(f"{name}: Free at {x} {y} {z}", True))
    stage.run(2)
    assert stage.agents[1].bot.location.x < -800
    assert stage.agents[0].bot.location.x > 0


def test_a_warden_does_not_stay_at_a_point_that_is_only_hearsay():
    stage = Stage("dom", "warden")
    stage.game.place(stage.ids[0], at(200, 860))
    stage.game.obey(stage.dummy(0, at(840, -860)), Say("north: Free at 600 860 39", True))
    assert stage.run(1, lambda: "GoToKnownDominationPoint" in stage.doing())
    assert stage.run(3, lambda: "Scout" in stage.doing())
