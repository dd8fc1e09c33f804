import random
from math import cos, dist, radians

import pytest

from ebnlang.shooter.common.body import EYE_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m


@pytest.mark.parametrize(
    ("place", "seen"),
    [
        ((-20, 650), True),
        ((200, 650), False),
        ((-500, 650), False),
        ((-100, 470), True),
        ((-100, 430), False),
    ],
)
def test_players_are_seen_within_the_cone_and_not_through_walls(play, place, seen):
    bot, other = play.add(-300, 650), play.add(*place, name="Other")
    play.run(1)
    assert [(each.id, each.name) for each in bot.sees(m.PlayerSeen)] == [(other.id, "Other")] * seen
    assert len(bot.got(m.PlayerGlimpsed)) == seen


def test_a_player_across_a_pit_is_seen_but_not_reachable(play):
    bot, across, near = play.add(-200, -850), play.add(200, -850), play.add(200, -500)
    play.run()
    assert {p.id: p.reachable for p in bot.sees(m.PlayerSeen)} == {across.id: False, near.id: True}


def test_the_nodes_in_a_batch_are_those_that_plain_rays_find(play, yard):
    chance, bot = random.Random(1), play.add(0, 0)
    nodes = [yard.nodes[index].location for index in yard.waypoints]
    total = 0
    for _ in range(40):
        bot.put(chance.uniform(-500, 900), chance.uniform(-500, 350), yaw=chance.randrange(65_536))
        play.run()
        eyes, facing = bot.me.location + Vector(0, 0, EYE_HEIGHT), bot.me.rotation.direction
        expected = {
            (node, yard.reachable(bot.me.location, node))
            for node in nodes
            if (node - eyes).unit.dot(facing) >= cos(radians(45))
            and not play.game.trace(eyes, node)
        }
        assert {(node.location, node.reachable) for node in bot.sees(m.NodeSeen)} == expected
        total += len(expected)
    assert total > 40


def test_a_runner_is_heard_and_a_walker_is_not(play):
    bot, runner, walker = play.add(0, 0), play.add(-200, 100), play.add(-200, -100)
    runner.do(c.RunTo(play.at(400, 100)))
    walker.do(c.SetWalk(True), c.RunTo(play.at(400, -100)))
    play.run(1.5)
    assert {noise.source for noise in bot.got(m.NoiseHeard)} == {runner.id}


def test_a_weapon_is_taken_by_one_player_and_comes_back(play):
    watcher = play.add(-200, -100, yaw=16_384)
    play.run()
    (rifle,) = [item for item in watcher.sees(m.ItemSeen) if item.class_name == "ShockRifle"]
    rivals = [play.add(-230, 200), play.add(-170, 200)]
    play.run()
    assert sorted((bot.me.weapon, bot.me.ammo) for bot in rivals) == [
        ("Enforcer", 30),
        ("ShockRifle", 20),
    ]
    assert len(watcher.got(m.PickupHeard)) == 1
    for number, bot in enumerate(rivals):
        bot.put(500, 100 * number)
    play.run(29.9)
    assert rifle not in watcher.heard
    assert [thing.present for thing in play.game.scene().things if thing.id == rifle.id] == [False]
    play.run(0.2)
    assert rifle in watcher.batch


def test_a_kit_stays_until_it_is_needed(play):
    bot, enemy = play.add(-500, 200), play.add(-700, 200)
    play.run()
    assert "MedBox" not in [added.class_name for added in bot.got(m.InventoryAdded)]
    enemy.do(c.Shoot(target=bot.id))
    play.run(0.2)
    assert [added.class_name for added in bot.got(m.InventoryAdded)] == ["MedBox"]
    assert bot.me.health == 100 - 25 + 20


def test_an_unseen_target_is_not_given_away_by_checkreach(play):
    bot, other = play.add(0, 0), play.add(-200, 0)
    bot.do(c.CheckReach("q", target=other.id), c.Ping())
    other.do(c.CheckReach("q", target=bot.id))
    play.run()
    assert [each.got(m.ReachChecked)[0].reachable for each in (bot, other)] == [False, True]
    assert dist(bot.got(m.ReachChecked)[0].origin, bot.me.location) < 1
    assert bot.got(m.Pong)
