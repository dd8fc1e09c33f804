import pytest

from ebnlang.shooter.arena.builtin.errand import Errand
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.level.loading import load_level
from ebnlang.source.errors import UserError

RED_BASE, BLUE_BASE = (-750, -250), (750, -250)
WEST_POINT, EAST_POINT = (-300, -500), (300, -500)


def state(bot):
    return bot.sees(m.GameState)[0]


def flag_places(play):
    flags = [thing for thing in play.game.scene().things if thing.class_name == "Flag"]
    return [(round(flag.location.x), round(flag.location.y)) for flag in flags]


@pytest.fixture
def raid(start):
    """Red has just taken the blue flag."""
    play = start("ctf")
    red, blue = play.add(*BLUE_BASE, team=0), play.add(0, 0, team=1)
    play.run()
    return play, red, blue


def test_a_flag_is_carried_home(raid):
    play, red, blue = raid
    assert (state(red).have_flag, state(red).enemy_has_flag) == (1, False)
    assert (state(blue).have_flag, state(blue).enemy_has_flag) == (None, True)
    for bot in (red, blue):
        assert [(f.team, f.state, f.holder) for f in bot.sees(m.FlagSeen)] == [(1, "Held", red.id)]
    red.do(c.RunTo(play.at(*RED_BASE)))
    play.run(5)
    assert state(blue).team_scores == ((0, 1), (1, 0))
    assert red.score.captures == 1
    assert flag_places(play) == [RED_BASE, BLUE_BASE]


def test_no_capture_while_ones_own_flag_is_away(raid):
    play, red, blue = raid
    blue.put(*RED_BASE)
    play.run()
    blue.put(0, 0)
    play.run()
    red.put(*RED_BASE)
    play.run(1)
    assert play.game.scene().team_scores == {0: 0, 1: 0}


@pytest.mark.parametrize("how", ["touch", "time"])
def test_a_dropped_flag_goes_home(raid, how):
    play, red, blue = raid
    red.put(200, 0)
    play.run()
    blue.do(c.Shoot(target=red.id))
    play.run(5, until=lambda: red.score.deaths)
    blue.do(c.StopShoot())
    assert [flag.state for flag in blue.sees(m.FlagSeen) if flag.team == 1] == ["Dropped"]
    play.run(24.9)
    assert flag_places(play)[1] == (200, 0)
    if how == "touch":
        blue.put(200, 0)
    play.run(0.05 if how == "touch" else 0.15)
    assert flag_places(play)[1] == BLUE_BASE


def test_a_flag_lost_in_a_pit_goes_home_at_once(raid):
    play, red, _ = raid
    red.put(0, -850)
    play.run(2, until=lambda: red.score.deaths)
    assert flag_places(play)[1] == BLUE_BASE


def test_a_leaver_drops_the_flag_for_a_teammate(raid):
    play, red, _ = raid
    red.put(300, 200)
    play.game.leave(play.puppets.pop(0).id)
    mate = play.add(300, 200, team=0)
    play.run()
    assert state(mate).have_flag == 1


def test_teams_are_born_on_their_side_and_kept_even(start):
    play = start("ctf")
    bots = [play.add(team=wish) for wish in (1, 1, None, 3, 255, *[1] * 8)]
    play.run()
    assert [bot.me.team for bot in bots] == [1, 1, 0, 0, 0, *[1] * 6, 0, 0]
    assert all((bot.me.location.x > 0) == bot.me.team for bot in bots)


@pytest.mark.parametrize(("mode", "team_only"), [("ctf", True), ("ctf", False), ("dm", True)])
def test_chat(start, mode, team_only):
    play = start(mode)
    speaker, mate, enemy = play.add(team=0), play.add(team=0), play.add(team=1)
    speaker.do(c.Say("go", team_only))
    play.run()
    private = team_only and mode != "dm"
    assert mate.got(m.ChatHeard) == [m.ChatHeard("go", private, speaker.id)]
    assert (len(enemy.got(m.ChatHeard)), speaker.got(m.ChatHeard)) == (not private, [])


def test_points_score_while_held_and_change_hands(start):
    play = start("dom")
    red, blue = play.add(*WEST_POINT, team=0), play.add(-600, -500, team=1)
    play.run(10)
    assert state(blue).team_scores == ((0, 2), (1, 0))
    assert [point.controller for point in blue.sees(m.PointSeen)] == [0, 255]
    blue.put(-300, -465)
    play.run()
    assert [team for _, team in state(blue).point_owners] == [0, 255]  # contested
    red.put(*EAST_POINT)
    play.run(5)
    assert [team for _, team in state(blue).point_owners] == [1, 0]
    assert play.game.scene().team_scores == {0: 3, 1: 1}
    assert (red.score.captures, blue.score.captures) == (2, 1)


@pytest.mark.parametrize(
    ("mode", "cause"),
    [("ctf", "team_CTF_redflag"), ("dom", "domination_point"), ("tag", "dm, ctf, dom")],
)
def test_a_mode_that_cannot_be_played_is_refused(mode, cause):
    with pytest.raises(UserError, match=cause):
        BuiltinGame(load_level("courtyard"), mode)


@pytest.mark.parametrize("beacon", [True, False])
def test_an_errand(start, play, beacon):
    play = start(Errand(play.at(0, 0, 50), play.at(-400, 0), beacon=beacon))
    bot = play.add()
    play.run()
    assert bot.me.location == pytest.approx(play.at(0, 0), abs=0.1)
    assert [flag.reachable for flag in bot.sees(m.FlagSeen)] == [True] * beacon
    bot.do(c.RunTo(play.at(-400, 0)))
    play.run(0.7)
    assert (len(bot.sees(m.FlagSeen)), bot.score.captures) == (1, 0)
    play.run(1)
    assert bot.score.captures == 1


@pytest.mark.parametrize(
    "flag", [Vector(0, -850, 40), Vector(0, 0, -9000), Vector(float("nan"), 0, 0)]
)
def test_an_errand_to_nowhere_is_refused(start, play, flag):
    with pytest.raises(UserError, match="cannot stand at the errand's flag"):
        start(Errand(play.at(0, 0), flag))
