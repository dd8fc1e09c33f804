"""Unreal lets go of the trigger by itself, and the bot has to pull it again."""

import pytest

from ebnlang.shooter.bot.orders import Orders
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

AIM = Vector(500.0, 0.0, 0.0)
SHOOT = c.Shoot(AIM)


class Gunner:
    """It is told once to shoot, as fire goes on until stopped."""

    def __init__(self, shooting=None):
        self.orders, self.time = Orders(), 0.0
        self.orders.shoot(AIM, alt=False)
        assert self.play(shooting=shooting) == [SHOOT]

    def play(self, batches=1, weapon="Enforcer", ammo=30, shooting=None):
        me = m.SelfState("me", ZERO, Rotation(0, 0), weapon=weapon, ammo=ammo, shooting=shooting)
        commands = []
        for _ in range(batches):
            self.time += 0.05
            commands += self.orders.take(me, self.time)
        return commands


@pytest.mark.parametrize("shooting", [None, True])
def test_steady_fire_needs_no_second_command(shooting):
    assert Gunner().play(50, shooting=shooting) == []


def test_fire_goes_on_after_a_change_of_weapon_and_once_the_new_one_is_in_hand():
    gunner = Gunner()
    gunner.orders.weapon = "Best"
    assert gunner.play(5) == [c.ChangeWeapon("Best"), SHOOT]
    assert gunner.play(5, weapon="ShockRifle") == [SHOOT]


@pytest.mark.parametrize("next_in_hand", [("Enforcer", 20), ("ImpactHammer", 0)])
def test_fire_goes_on_once_an_empty_gun_is_loaded_or_replaced(next_in_hand):
    gunner = Gunner()
    assert gunner.play(5, ammo=0) == []
    assert gunner.play(5, *next_in_hand) == [SHOOT]


def test_fire_goes_on_when_the_server_says_that_it_has_stopped():
    gunner = Gunner(shooting=False)
    assert gunner.play(2, shooting=False) == []
    assert gunner.play(shooting=False) == [SHOOT]
    assert gunner.play(30, ammo=0, shooting=False) == [SHOOT]


def test_fire_that_was_stopped_stays_stopped():
    gunner = Gunner()
    gunner.orders.stop_shooting()
    gunner.orders.weapon = "Best"
    assert gunner.play(9, "ShockRifle", shooting=False) == [c.ChangeWeapon("Best"), c.StopShoot()]


def test_a_shot_that_reached_the_server_in_the_next_life_is_taken_back():
    gunner = Gunner()
    gunner.orders.forget()
    assert gunner.play(3, shooting=True) == [c.StopShoot()]
