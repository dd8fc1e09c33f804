from math import dist

import pytest

from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m


def test_a_run_takes_its_time_and_stops_on_the_spot(play):
    bot = play.add(-400, 0)
    bot.do(c.RunTo(play.at(400, 0)))
    play.run(1)
    assert bot.me.velocity == (400, 0, 0)
    assert -50 < bot.me.location.x < 0
    play.run(2)
    assert dist(bot.me.location, play.at(400, 0)) < 2
    assert bot.me.velocity == (0, 0, 0)


def test_only_runto_heeds_setwalk(play):
    bot = play.add(-400, 0)
    bot.do(c.SetWalk(True), c.RunTo(play.at(400, 0)))
    play.run(0.5)
    assert bot.me.velocity.x == 140
    bot.do(c.Strafe(play.at(400, 0), focus=play.at(-200, 900)))
    play.run(0.5)
    assert bot.me.velocity.x == 400
    assert bot.me.rotation.direction.y > 0.95


def test_stop_ends_the_run_and_the_turn(play):
    bot = play.add(0, 0)
    bot.do(c.RunTo(play.at(-900, 1)))
    play.run(0.2)
    bot.do(c.Stop())
    play.run(1)
    assert bot.me.velocity == (0, 0, 0)
    assert bot.me.rotation.yaw == 12_000


@pytest.mark.parametrize(
    ("command", "rotation"),
    [
        (c.TurnTo(rotation=Rotation(0, -5461)), (0, 60_075, 0)),
        (c.TurnTo(rotation=Rotation(30_000, 0, 77)), (16_384, 0, 0)),
        (c.Rotate(-1000.4), (0, 64_536, 0)),
        (c.Rotate(-2000, vertical=True), (63_536, 0, 0)),
    ],
)
def test_turns(play, command, rotation):
    bot = play.add(0, 0)
    bot.do(command)
    play.run(1)
    assert bot.me.rotation == rotation


def test_a_rotation_goes_the_long_way_at_the_turning_rate(play):
    bot = play.add(0, 0)
    bot.do(c.Rotate(65_536))
    play.run(1.5)
    yaws = [state.rotation.yaw for state in bot.got(m.SelfState)]
    assert yaws == [*range(3000, 65_536, 3000), *[0] * 9]


def test_a_target_must_be_in_sight_and_is_then_followed(play):
    bot, other = play.add(0, 0), play.add(-400, 0)
    bot.do(c.RunTo(target=other.id))
    play.run(0.5)
    assert bot.me.location.x == 0
    bot.do(c.TurnTo(play.at(-400, 0)))
    play.run(1)
    bot.do(c.RunTo(target=other.id.upper()))
    other.do(c.RunTo(play.at(-400, -300)))
    play.run(3)
    assert dist(bot.me.location, other.me.location) < 40


def test_a_jump_rises_and_comes_down(play):
    bot = play.add(0, 0)
    play.run(0.2)
    ground = bot.me.location.z
    bot.do(c.Jump())
    play.run(1)
    assert max(state.location.z for state in bot.got(m.SelfState)) - ground == pytest.approx(
        55, abs=1
    )
    assert bot.me.location.z == pytest.approx(ground, abs=0.1)
    assert not bot.got(m.LedgeMet)


def test_a_wall_stops_a_run_and_says_so(play):
    bot = play.add(-200, 650)
    bot.do(c.RunTo(play.at(200, 650)))
    play.run(2)
    assert bot.me.location.x == pytest.approx(-17, abs=0.1)
    assert bot.got(m.WallHit)[0].normal == (-1, 0, 0)


@pytest.mark.parametrize("walks", [True, False])
def test_a_walker_stops_at_a_ledge_and_a_runner_falls(play, walks):
    bot = play.add(-700, 800, 120)
    bot.do(c.SetWalk(walks), c.RunTo(play.at(-400, 800)))
    play.run(3)
    assert {ledge.fell for ledge in bot.got(m.LedgeMet)} == {not walks}
    assert (bot.me.location.z > 120) == walks


def test_bodies_do_not_overlap_and_get_past_each_other(play):
    west, east = play.add(-200, 0), play.add(200, 0)
    west.do(c.RunTo(play.at(400, 0)))
    east.do(c.RunTo(play.at(-400, 0)))
    play.run(3)
    pairs = zip(west.got(m.SelfState), east.got(m.SelfState), strict=True)
    assert min(dist(one.location, two.location) for one, two in pairs) > 33.9
    assert (west.got(m.Bumped)[0].id, east.got(m.Bumped)[0].id) == (east.id, west.id)
    assert (round(west.me.location.x), round(east.me.location.x)) == (400, -400)


def test_a_path_leads_round_the_wall_and_up_the_stairs(play):
    bot, goal = play.add(200, 650), play.at(-700, 900, 120)
    bot.do(c.CheckReach("far", goal), c.CheckReach("near", play.at(400, 0)), c.GetPath("p", goal))
    play.run()
    assert [(r.id, r.reachable) for r in bot.got(m.ReachChecked)] == [
        ("far", False),
        ("near", True),
    ]
    (path,) = bot.got(m.PathFound)
    assert {id for id, _ in path.nodes} <= {node.id for node in play.game.map_nodes()}
    for place in [*(place for _, place in path.nodes), goal]:
        bot.do(c.RunTo(place))
        play.run(5, until=lambda place=place: dist(bot.me.location, place) < 10)
    assert dist(bot.me.location, goal) < 10


def test_a_door_is_seen_heard_and_opens(play):
    bot = play.add(700, 0)
    play.run()
    (shut,) = bot.sees(m.MoverSeen)
    assert play.game.trace(play.at(700, 0), play.at(1300, 0))[1] == (-1, 0, 0)
    bot.do(c.RunTo(play.at(1300, 0)))
    play.run(3)
    assert round(bot.me.location.x) == 1300
    assert m.NoiseHeard(shut.id, "Door") in bot.heard
    assert any(door.location != shut.location for door in bot.got(m.MoverSeen))


def test_a_teleporter_ends_the_run(play):
    bot = play.add(700, 940)
    bot.do(c.RunTo(play.at(960, 940)))
    play.run(2)
    assert dist(bot.me.location, play.at(0, -400)) < 5
    assert bot.me.rotation.yaw == 16_384


def test_the_landing_from_a_jump_pad_does_not_hurt(play):
    bot = play.add(500, 700)
    play.run(5)
    assert min(state.velocity.z for state in bot.got(m.SelfState)) < -1500
    assert (bot.me.velocity.z, bot.me.health) == (0, 100)


@pytest.mark.parametrize(("height", "hurts"), [(500, False), (1200, True)])
def test_a_long_fall_hurts(play, height, hurts):
    bot = play.add(0, 0, height)
    play.run(3)
    assert [wound.damage_type for wound in bot.got(m.Damaged)] == ["Fell"] * hurts


@pytest.mark.parametrize(
    ("place", "cause", "earliest", "latest"),
    [
        ((0, -850), "Fell", 0, 1),
        ((800, -800), "Burned", 2, 4),
        ((-750, -750, -200), "Drowned", 39, 42),
    ],
)
def test_deadly_places(play, place, cause, earliest, latest):
    bot = play.add(*place)
    play.run(60, until=lambda: bot.score.deaths)
    assert bot.got(m.Died) == [m.Died(None, cause)]
    assert earliest < play.game.time < latest
    assert bot.score.frags == -1


def test_zones_are_announced(play):
    bot = play.add(-750, -750, -200)
    play.run()
    assert {(zone.part, zone.id) for zone in bot.got(m.ZoneChanged)} == {
        (part, "yard.WaterZone0") for part in ("feet", "body", "head")
    }
    bot.put(0, 0)
    play.run()
    assert [zone.id for zone in bot.got(m.ZoneChanged)] == ["yard.LevelInfo0"] * 3


def test_a_drop_is_finished_before_new_orders_and_paths(play):
    bot, below = play.add(-700, 800, 120), play.at(-450, 800)
    bot.do(c.RunTo(below))
    play.run(2, until=lambda: bot.got(m.LedgeMet))
    bot.do(c.RunTo(play.at(-450, 0)), c.GetPath("back", play.at(-700, 900, 120)))
    play.run(2, until=lambda: bot.got(m.PathFound))
    assert dist(bot.me.location, below) < 30
    assert bot.got(m.PathFound)[0].nodes[0][1].z < 120
    play.run(3)
    assert dist(bot.me.location, play.at(-450, 0)) < 2
