"""Each thing that a level can have, crossed through the real server by RUNTO along GETPATH."""

import pytest

from benchmarks.walker import Walker, failed_edges
from ebnlang.shooter.arena.builtin.physics import Physics
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import RunTo
from ebnlang.shooter.level.connectivity import connectivity_of
from ebnlang.shooter.level.graph import EdgeKind
from tools.blueprint import Blueprint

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


def chasm(plan):
    """Too wide to leap, with a teleporter for the way back."""
    plan.volume("trigger_hurt", *trench(plan, 224), (-400, -390), dmg=1000)
    plan.volume("trigger_teleport", (368, 400), (128, 160), (0, 96), target="home")
    plan.put("misc_teleporter_dest", -320, -100, targetname="home")
    plan.put("misc_teleporter_dest", 280, -100, targetname="beyond")


def wind_tunnel(plan):
    chasm(plan)
    plan.volume("trigger_push", (-256, 224), (32, 96), (0, 64), angles="0 360 0", speed=100)


def wind_round_a_bend(plan):
    chasm(plan)
    plan.volume("trigger_push", (-300, -236), (32, 96), (0, 300), angle=-1, speed=60)
    plan.volume("trigger_push", (-300, 160), (32, 96), (236, 400), angle=360, speed=40)


def teleporter_below(plan):
    chasm(plan)
    plan.volume("trigger_teleport", (-224, 224), ACROSS, (-250, -249), target="beyond")


def pad_into_a_teleporter(plan):
    chasm(plan)
    plan.volume("trigger_push", (-300, -236), (64, 128), (0, 8), target="apex")
    plan.put("target_position", 0, 96, 300, targetname="apex")
    plan.volume("trigger_teleport", (0, 1), (64, 128), (270, 370), target="beyond")


def teleporter_over_a_pad(plan):
    chasm(plan)
    plan.volume("trigger_teleport", (-400, -368), (128, 160), (0, 96), target="aloft")
    plan.put("misc_teleporter_dest", 0, 0, 200, targetname="aloft")
    plan.volume("trigger_push", (-32, 32), (-32, 32), (-100, -92), target="apex")
    plan.put("target_position", 170, 0, 200, targetname="apex")


def steering_into_a_teleporter(plan):
    chasm(plan)
    plan.volume("trigger_push", (-300, -236), (-32, 32), (0, 8), target="apex")
    plan.put("target_position", -268, 0, 500, targetname="apex")
    plan.volume("trigger_teleport", (-170, -90), (-40, 40), (380, 400), target="beyond")


def steep_pad(plan):
    """From its foot, the arc would meet its own slope."""
    chasm(plan)
    plan.ramp((-304, -224), (32, 128), (0, 100), "x")
    plan.volume("trigger_push", (-312, -216), (32, 128), (0, 108), target="apex")
    plan.put("target_position", 30, 80, 230, targetname="apex")


def pad_flush_with_a_cliff(plan):
    """The slope stops a body just where the trigger begins."""
    chasm(plan)
    plan.ramp((-288, -224), (32, 128), (0, 110), "x")
    plan.volume("trigger_push", (-288, -224), (32, 128), (0, 118), target="apex")
    plan.put("target_position", 30, 80, 560, targetname="apex")


def teleporter_that_throws(plan):
    chasm(plan)
    plan.volume("trigger_teleport", (-400, -368), (128, 160), (0, 96), target="aloft")
    plan.put("misc_teleporter_dest", 140, 0, 60, targetname="aloft", angle=0)


def slow_updraught(plan):
    terrace(plan, 320)
    plan.volume("trigger_push", (96, 160), (-32, 32), (0, 340), angle=-1, speed=20)


def updraught_to_a_high_ceiling(plan):
    """From its top, any other fall would kill."""
    terrace(plan, 320)
    plan.room((-400, 400), ACROSS, (640, 1600))
    plan.volume("trigger_push", (96, 160), (-32, 32), (0, 340), angle=-1)


def relayed_teleporter(plan):
    chasm(plan)
    plan.volume("trigger_multiple", (-400, -368), (128, 160), (0, 96), target="relay")
    plan.put("target_teleporter", 0, 0, targetname="relay", target="beyond")


def quake_2_teleporter(plan):
    chasm(plan)
    plan.put("misc_teleporter", -340, 100, target="beyond")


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
        (wind_tunnel, {EdgeKind.PAD}),
        (wind_round_a_bend, {EdgeKind.PAD}),
        (teleporter_below, {EdgeKind.TELEPORTER}),
        (pad_into_a_teleporter, {EdgeKind.TELEPORTER}),
        (teleporter_over_a_pad, {EdgeKind.TELEPORTER}),
        (steering_into_a_teleporter, {EdgeKind.TELEPORTER}),
        (steep_pad, {EdgeKind.PAD}),
        (pad_flush_with_a_cliff, {EdgeKind.PAD}),
        (teleporter_that_throws, {EdgeKind.TELEPORTER}),
        (slow_updraught, {EdgeKind.PAD}),
        (updraught_to_a_high_ceiling, {EdgeKind.PAD}),
        (relayed_teleporter, {EdgeKind.TELEPORTER}),
        (quake_2_teleporter, {EdgeKind.TELEPORTER}),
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


@pytest.mark.parametrize(
    "draw", [lift, door, teleporter, pad, water, pit, steering_into_a_teleporter]
)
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


@pytest.mark.parametrize("goal", [(0, 0, 39), (0, 0, -336), (-200, 0, -336), (500, 0, 39)])
@pytest.mark.parametrize("damage", [5, 1000])
def test_a_run_stops_short_of_a_thin_pit_over_a_floor(hall, built, goal, damage):
    hall.volume("trigger_hurt", *trench(hall, 224, 300), (-120, -119), dmg=damage)
    level = built(hall)
    walker = Walker(level, level.spawns[0].location)
    assert not walker.follow([Vector(*map(float, goal))])
    assert (walker.alive, round(walker.location.z)) == (True, 39)
    assert level.lattice.locations[:, 2].min() > 0
    assert Physics(level).safe_footing(Vector(0.0, 0.0, 39.0)) is None


def over_a_chasm(plan):
    chasm(plan)
    plan.volume("trigger_push", (-300, -236), (-32, 32), (0, 8), target="apex")
    plan.put("target_position", 0, 0, 200, targetname="apex")


def upright_pad(plan):
    plan.volume("trigger_push", (-132, -68), (-32, 32), (0, 8), target="apex")
    plan.put("target_position", -100, 0, 400, targetname="apex")


def test_a_wide_updraught_is_entered_by_its_corner(built):
    plan = Blueprint("Tower")
    plan.room((-1000, 1000), (-600, 600), (-1200, 1600))
    plan.box((-600, 0), (-200, 200), (-32, 0))
    plan.box((0, 600), (-200, 200), (0, 900))
    plan.volume("trigger_push", (-200, 0), (-100, 100), (0, 920), angle=-1, speed=60)
    plan.spawn(-500, 0)
    plan.put("item_health", 300, 100, 900)
    level = built(plan)
    assert Walker(level, level.spawns[0].location).travel(level.items[0].location)[:2] == (True, 0)


@pytest.mark.parametrize(("side", "crosses"), [(40, True), (100, False)])
def test_a_run_stops_short_of_a_wind_that_would_blow_it_into_a_pit(hall, built, side, crosses):
    chasm(hall)
    hall.volume("trigger_push", (-256, 224), (32, 96), (0, 64), angle=8, speed=60)
    level = built(hall)
    walker = Walker(level, Vector(-420.0, side * 1.25, 39.03))
    walker.follow([Vector(400.0, side * 1.25, 39.03)])
    assert (walker.alive, walker.location.x > 0) == (True, crosses)


def test_a_run_does_not_bend_the_fall_from_a_teleporter_into_a_pit(hall, built):
    teleporter_over_a_pad(hall)
    walker = Walker(built(hall), Vector(-480.0, 180.0, 39.03))  # in the teleporter
    walker.game.tick()
    walker.game.obey(walker.player, RunTo(Vector(-150.0, 0.0, -400.0)))
    heights = []
    for _ in range(60):
        walker.game.tick()
        heights.append(walker.game.scene().players[0].location.z)
    assert heights[0] > 250
    assert -125 < min(heights) < 0  # it came down on the pad


def test_a_run_does_not_bend_a_pads_flight_into_a_pit(hall, built):
    chasm(hall)
    hall.volume("trigger_push", (-300, -236), (-32, 32), (0, 8), target="apex")
    hall.put("target_position", 20, 0, 540, targetname="apex")
    level = built(hall)
    walker = Walker(level, level.spawns[0].location)
    assert walker.follow([Vector(-335.0, 0.0, 39.0), Vector(-200.0, 0.0, 500.0)])
    assert not walker.follow([Vector(0.0, 0.0, -400.0)])
    assert (walker.alive, round(walker.location.z)) == (True, 39)
    assert walker.location.x > 0


@pytest.mark.parametrize(
    ("draw", "height", "reached"),
    [
        (over_a_chasm, 200, True),
        (upright_pad, 400, True),
        (upright_pad, 200, True),
        (door, 40, True),
        (door, 80, True),
        (door, 200, False),
    ],
)
def test_a_suspended_item_hangs(hall, built, draw, height, reached):
    x = 0 if draw is over_a_chasm else -100
    hall.put("item_quad", x, 0, height, spawnflags=1)
    draw(hall)
    level = built(hall)
    spawn, item = level.spawns[0].location, level.items[0]
    assert (item.location, item.connected) == ((x * 1.25, 0, (height + 24) * 1.25), reached)
    assert not level.reachable(spawn, item.location)
    if reached:
        walker = Walker(level, spawn)
        assert walker.travel(item.location)[:2] == (True, 0)
        assert not walker.game.scene().things[0].present
        assert failed_edges(level) == []


def test_a_spawn_over_a_teleporter_leads_where_that_does(hall, built):
    teleporter_below(hall)
    hall.spawn(0, 0, -100)
    level = built(hall)
    assert level.spawns[1].connected
    assert level.spawns[1].location.z > -250


def test_a_body_put_exactly_on_the_floor_stays_on_it(hall, built):
    walker = Walker(built(hall), Vector(0.0, 0.0, 39.0))
    assert walker.travel(Vector(300.0, 0.0, 39.0)).arrived
    assert walker.location.z == pytest.approx(39, abs=0.1)
