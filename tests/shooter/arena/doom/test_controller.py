import pytest

from ebnlang.shooter.arena.doom.controller import Controller
from ebnlang.shooter.arena.doom.equipment import GUNS
from ebnlang.shooter.arena.doom.frames import TICS_PER_SECOND
from ebnlang.shooter.common.body import TURN_RATE
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from tests.shooter.arena.doom.made_up import at, body, client


def controls(*commands, sights=None, **state):
    controller, me = Controller(), client(**state)
    for command in commands:
        controller.obey(command, me, sights or {})
    return controller.controls(me, sights or {})


@pytest.mark.parametrize("side", [1, -1])
def test_a_turn_is_capped_and_goes_the_short_way(side):
    turn = controls(c.TurnTo(at(-500, 100 * side))).yaw
    assert turn == pytest.approx(side * TURN_RATE / TICS_PER_SECOND)


def test_fire_is_held_until_the_gun_points_at_the_target():
    assert controls(c.Shoot(target="x"), sights={"x": body(1, 500, 10)}).attack
    assert not controls(c.Shoot(target="x"), sights={"x": body(1, 500, 400)}).attack


def test_a_target_out_of_sight_is_neither_followed_nor_shot():
    orders = c.RunTo(target="x"), c.TurnTo(target="x"), c.Shoot(target="x")
    assert controls(*orders) == controls()


def test_a_missile_leads_its_target_more_than_a_bullet_does():
    sights, ammo = {"x": body(1, 800, 0, Vector(0, 100, 0))}, {2: 9, 5: 9}
    bullet, rocket = (
        controls(c.Shoot(target="x"), sights=sights, slot=slot, ammo=ammo).yaw for slot in (2, 5)
    )
    assert 0 < bullet * 10 < rocket


def test_a_shot_turns_a_standing_bot_once_its_turn_is_done():
    controller, me = Controller(), client()
    controller.obey(c.TurnTo(rotation=Rotation(0, 0)), me, {})
    controller.obey(c.Shoot(at(0, 500)), me, {})
    assert [controller.controls(me, {}).yaw > 0 for _ in range(2)] == [False, True]


def test_strafing_moves_one_way_and_faces_another():
    strafing = controls(c.Strafe(at(0, 500), focus=at(500, 0)))
    assert (strafing.thrust.unit, strafing.yaw) == (pytest.approx((0, 1, 0)), 0)


def test_stopping_brakes():
    assert controls(c.Stop(), momentum=Vector(400, 0, 0)).thrust.x < 0


def test_only_a_loaded_weapon_is_taken_up():
    ammo = {1: 0, 2: 50, 4: 50, 5: 0}
    assert controls(c.ChangeWeapon("Best"), ammo=ammo).slot == 4
    assert controls(c.ChangeWeapon(GUNS[1].id), ammo=ammo).slot == 1
    assert controls(c.ChangeWeapon(GUNS[5].id), ammo=ammo).slot is None
    assert controls(c.ChangeWeapon("Banana"), ammo=ammo).slot is None
