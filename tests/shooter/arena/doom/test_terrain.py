from itertools import pairwise

import pytest

from ebnlang.shooter.arena.doom.frames import LevelLayout
from ebnlang.shooter.arena.doom.paths import Paths
from ebnlang.shooter.arena.doom.terrain import Terrain, as_points
from ebnlang.shooter.arena.doom.visibility import Visibility
from tests.shooter.arena.doom.made_up import at, body, client, frame, sectors, square

HORSESHOE = [(0, 0), (900, 0), (900, 900), (0, 900), (0, 600), (600, 600), (600, 300), (0, 300)]


def terrain_of(*rooms, barrels=()):
    return Terrain(LevelLayout(sectors(*rooms), [], list(barrels)))


def can_run(terrain, start, end):
    return terrain.can_run(as_points([start]), as_points([end]))[0]


@pytest.mark.parametrize(
    ("floor", "ceiling", "there", "back"),
    [(24, 200, True, True), (40, 200, False, True), (0, 50, False, False)],
    ids=["step", "ledge", "low roof"],
)
def test_heights_decide_where_a_body_can_run(floor, ceiling, there, back):
    terrain = terrain_of((square(0), 0, 200), (square(400), floor, ceiling))
    west, east = at(200, 200), at(600, 200, floor)
    assert (can_run(terrain, west, east), can_run(terrain, east, west)) == (there, back)


def test_a_barrel_blocks_the_way_but_not_the_view():
    terrain = terrain_of((square(0), 0, 200), barrels=[at(200, 200)])
    assert not can_run(terrain, at(50, 200), at(350, 200))
    assert can_run(terrain, at(50, 100), at(350, 100))
    assert terrain.can_see(at(50, 200), as_points([at(350, 200)])).all()


def test_no_way_leads_through_lava():
    west, lava, east = sectors(*((square(x), 0, 200) for x in (0, 400, 800)))
    terrain = Terrain(LevelLayout([west, lava._replace(hurts=True), east], [], []))
    assert not can_run(terrain, at(200, 200), at(1000, 200))
    assert Paths(terrain).find(at(200, 200), at(600, 200)) == []
    assert [floor.kind for floor in terrain.floors()] == ["ground", "ground", "hazard"]


def test_a_ledge_hides_who_stands_far_back_on_it():
    terrain = terrain_of((square(0), 0, 400), (square(400), 100, 400))
    seen = terrain.can_see(at(200, 200), as_points([at(420, 200, 100), at(780, 200, 100)]))
    assert seen.tolist() == [True, False]


def test_a_path_goes_round_a_wall_in_stretches_that_can_be_run():
    terrain = terrain_of((HORSESHOE, 0, 200))
    start, goal = at(100, 150), at(100, 750)
    paths = Paths(terrain)
    way = [start, *(node.location for node in paths.find(start, goal)), goal]
    assert not can_run(terrain, start, goal)
    assert all(can_run(terrain, *ends) for ends in pairwise(way))
    assert sum(a.distance_to(b) for a, b in pairwise(way)) < 1500
    assert paths.find(start, at(180, 150)) == []
    assert paths.find(start, at(100, 450)) == []


def test_a_player_must_be_both_on_screen_and_in_plain_view():
    terrain = terrain_of((HORSESHOE, 0, 200))
    players = {
        "ahead": body(1, 500, 150),
        "mirrored, behind a wall": body(2, 750, 750),
        "mirrored, behind the bot": body(3, 40, 150),
        "not drawn": body(4, 600, 150),
    }
    now = frame(client=client(body=body(0, 100, 150)), on_screen=frozenset({1, 2, 3}))
    assert list(Visibility(terrain, Paths(terrain)).visible(now, players)) == ["ahead"]
