"""Each thing that a level can have, crossed through the real server by RUNTO along GETPATH."""

import pytest

from benchmarks.walker import Walker, failed_edges
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.graph import EdgeKind
from ebnlang.shooter.level.report import connectivity_of

ACROSS = (-160, 160)


def terrace(plan, height):
    plan.box((160, 400), ACROSS, (0, height))
    plan.put("item_health", 320, 0, height)


def trench(plan, half_width, depth=400):
    plan.room((-half_width, half_width), ACROSS, (-depth, 0))
    plan.put("item_health", 320, 0)
    return (-half_width, half_width), ACROSS


def stairs(plan):
    terrace(plan, 160)
    plan.stairs((0, 160), (96, 160), (0, 160), "x")


def ramp(plan):
    terrace(plan, 160)
    plan.ramp((-80, 160), (96, 160), (0, 160), "x")


def ledge(plan):
    terrace(plan, 44)


def lift(plan):
    terrace(plan, 256)
    plan.volume("func_plat", (80, 160), (-40, 40), (248, 256), height=248)


def door_as_lift(plan):
    terrace(plan, 256)
    plan.volume("func_door", (80, 160), (-40, 40), (0, 256), angle=-2)


def door(plan):
    plan.box((0, 16), (-160, 64), (0, 640))
    plan.volume("func_door", (0, 16), (64, 160), (0, 640), angle=90, speed=20)
    plan.put("item_health", 320, 0)


def narrow_gap_off_the_grid(plan):
    plan.box((0, 64), (-160, 69), (0, 640))
    plan.box((0, 64), (101, 160), (0, 640))
    plan.put("item_health", 320, 0)


def teleporter(plan):
    plan.box((0, 16), ACROSS, (0, 640))
    for side in (-1, 1):
        plan.volume(
            "trigger_teleport", (200 * side - 16, 200 * side + 16), (152, 160), (0, 96), target=side
        )
        plan.put("misc_teleporter_dest", -200 * side, -100, targetname=side)
    plan.put("item_health", 320, 0)


def pad(plan):
    terrace(plan, 320)
    plan.volume("trigger_push", (-96, -32), (64, 128), (0, 8), target="apex")
    plan.put("target_position", 120, 96, 440, targetname="apex")


def upright_quake_pad(plan):
    terrace(plan, 320)
    plan.volume("trigger_push", (64, 128), (64, 128), (0, 8), angle=-1, speed=85)


def water(plan):
    plan.box(*trench(plan, 224, 256), (-256, -12), "*water")


def pit(plan):
    plan.volume("trigger_hurt", *trench(plan, 64), (-400, -300), dmg=1000)


def lava_with_a_plank(plan):
    plan.box(*trench(plan, 224, 32), (-32, -8), "*lava1")
    plan.box((-224, 224), (100, 124), (-32, 0))


def sliding_bridge(plan):
    plan.volume("trigger_hurt", *trench(plan, 224), (-400, -300), dmg=1000)
    plan.volume("func_door", (-224, 224), (64, 160), (-16, 0), angle=180, spawnflags=1)


@pytest.mark.parametrize(
    ("draw", "ways"),
    [
        (stairs, set()),
        (ramp, set()),
        (ledge, {EdgeKind.JUMP}),
        (lift, {EdgeKind.LIFT}),
        (door_as_lift, {EdgeKind.LIFT}),
        (door, set()),
        (narrow_gap_off_the_grid, set()),
        (teleporter, {EdgeKind.TELEPORTER}),
        (pad, {EdgeKind.PAD}),
        (upright_quake_pad, {EdgeKind.PAD}),
        (water, {EdgeKind.SWIM}),
        (pit, {EdgeKind.JUMP}),
        (lava_with_a_plank, set()),
        (sliding_bridge, set()),
    ],
)
def test_a_bot_gets_to_the_item_and_back_unhurt(hall, built, draw, ways):
    draw(hall)
    level = built(hall)
    spawn, item = level.spawns[0].location, level.items[0].location
    assert level.items[0].connected
    assert ways <= set(level.graph.edges[:, 2].tolist())
    walker = Walker(level, spawn)
    assert walker.travel(item)[:2] == (True, 0)
    assert walker.travel(spawn)[:2] == (True, 0)
    assert walker.game.scene().players[0].health == 100


@pytest.mark.parametrize("draw", [lift, door, teleporter, pad, water, pit])
def test_the_server_walks_every_edge(hall, built, draw):
    draw(hall)
    assert failed_edges(built(hall)) == []


def too_high(plan):
    terrace(plan, 80)


def too_wide(plan):
    plan.volume("trigger_hurt", *trench(plan, 224), (-400, -300), dmg=1000)


def lava_across(plan):
    plan.box(*trench(plan, 224, 16), (-16, -4), "*lava1")


def too_low(plan):
    plan.box((0, 16), ACROSS, (60, 640))
    plan.put("item_health", 320, 0)


def oubliette(plan):
    plan.room((200, 400), ACROSS, (-200, 0))
    plan.put("item_health", 320, 0, -200)


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (too_high, "there is a way from it, but none to it"),
        (too_wide, "there is no way to it or from it"),
        (lava_across, "there is no way to it or from it"),
        (too_low, "there is no way to it or from it"),
        (oubliette, "there is a way to it, but none back"),
    ],
)
def test_what_no_body_can_do_is_not_offered(hall, built, draw, fault):
    draw(hall)
    level = built(hall)
    spawn, item = level.spawns[0].location, level.items[0].location
    assert [verdict.fault for verdict in connectivity_of(level)] == [None, fault]
    assert not level.reachable(spawn, item)
    assert (level.path(spawn, item) is None) == (draw is not oubliette)


def test_a_body_put_exactly_on_the_floor_stays_on_it(hall, built):
    walker = Walker(built(hall), Vector(0.0, 0.0, 39.0))
    assert walker.travel(Vector(300.0, 0.0, 39.0)).arrived
    assert walker.location.z == pytest.approx(39, abs=0.1)
