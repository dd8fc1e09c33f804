"""Measures and behaviours that take a slot, against a scripted server."""

import math

import pytest

import ebnlang
from ebnlang.agent import Vector
from ebnlang.shooter.bot.measures import enemy_slots, pickup_slots
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from tests.shooter.bot.scripted import AHEAD, ScriptedServer

BACK = Rotation(0, 32768)


class Server(ScriptedServer):
    def enemies(self, *seen, **how):
        self.batch(*seen, **how)
        slots = (enemy_slots.enemy_in(self.bot, slot) for slot in (1, 2, 3))
        return [enemy and enemy.id for enemy in slots]

    def outcome(self):
        for _ in range(200):
            self.batch()
            (state,) = self.agent.cycle.states.values()
            if state in ("FINISHED", "FAILED"):
                return state
        return None


def doing(action, **how):
    text = f"""Goal condition Done endGoal Module action {action} effects Done endModule
    Parameters name Spreading value planned endParameters"""
    return Server(ebnlang.loads(text), **how)


def foe(name, x, facing=AHEAD, **state):
    return m.PlayerSeen(name, Vector(x, 0.0, 0.0), facing, **state)


def item(name, x, reachable=True):
    return m.ItemSeen(f"{name}{x}", Vector(x, 0.0, 0.0), name, reachable=reachable)


def test_an_enemy_keeps_its_slot_while_it_is_known():
    server = doing("Stand")
    assert server.enemies(foe("a", 900)) == ["a", None, None]
    assert server.enemies(foe("b", 100), foe("a", 900)) == ["a", "b", None]
    assert server.enemies(foe("b", 100), after=5) == ["a", "b", None]
    assert server.enemies(foe("b", 100), after=2) == [None, "b", None]


def test_a_freed_slot_is_empty_for_a_cycle():
    server = doing("Stand")
    server.enemies(foe("a", 900), foe("b", 100))
    server.pending = [m.Killed("a", "me", "shot")]
    assert server.enemies(foe("c", 500)) == [None, "b", None]
    assert server.enemies(foe("c", 500)) == ["c", "b", None]


def test_a_teammate_has_no_slot():
    server = doing("Stand")
    server.pending = [m.GameInfo(game_type="BotCTFGame")]
    seen = foe("mate", 100, team=0), foe("a", 900, team=1)
    assert server.enemies(*seen, team=0) == ["a", None, None]


def test_the_facts_of_an_enemy_and_of_an_empty_slot():
    server = doing("Stand")
    server.batch(foe("a", 500, BACK, firing=True), foe("b", 100))

    def facts(slot):
        return [
            enemy_slots.enemy_slot_metres(server.bot, slot),
            enemy_slots.enemy_slot_unseen_for(server.bot, slot),
            enemy_slots.enemy_slot_aim(server.bot, slot),
            enemy_slots.enemy_slot_firing(server.bot, slot),
        ]

    assert facts(1) == pytest.approx([10, 0, 0, 1])
    assert facts(2) == pytest.approx([2, 0, 180, 0])
    assert facts(3) == [math.inf, math.inf, math.inf, 0]
    server.batch(after=2)
    assert facts(1) == pytest.approx([10, 2, math.inf, 0])


def test_a_pickup_keeps_its_slot_when_it_is_taken_or_a_nearer_is_seen():
    server = doing("Stand")
    server.batch(item("MedBox", 100), item("Armor2", 300))
    server.pending = [m.InventoryAdded("kit", "MedBox")]
    server.batch(item("HealthVial", 50))
    for measure, expected in (
        (pickup_slots.pickup_slot_metres, [2, 1, math.inf]),
        (pickup_slots.pickup_slot_due_in, [19.95, 0, math.inf]),
    ):
        assert [measure(server.bot, "Health", n) for n in (1, 2, 3)] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("kind", "name", "gain"),
    [
        ("Health", "MedBox", 10),
        ("Health", "Relic", 0),
        ("Armor", "Armor2", 40),
        ("Armor", "ThighPads", 0),
        ("Weapon", "UT_FlakCannon", 65 - 71 / 3),
        ("Weapon", "Enforcer", 0),
        ("Ammo", "EClip", 20),
        ("Ammo", "RocketPack", 0),
    ],
)
def test_what_a_pickup_would_add(kind, name, gain):
    server = doing("Stand")
    server.batch(item(name, 300), health=90, armor=60)
    assert pickup_slots.pickup_slot_gain(server.bot, kind, 1) == pytest.approx(gain)


@pytest.mark.parametrize(("kind", "slot"), [("Helth", 1), (1, 1), ("Ammo", 0), ("Ammo", "One")])
def test_a_wrong_kind_or_slot_is_refused(kind, slot):
    with pytest.raises(ValueError, match=r"a kind of pickup is|a slot is"):
        pickup_slots.pickup_in(doing("Stand").bot, kind, slot)


def test_it_shoots_the_slot_and_not_the_nearest():
    assert doing("ShootSlot(2)").batch(foe("a", 100), foe("b", 900))[c.Shoot].target == "b"


@pytest.mark.parametrize(
    "action", ["ShootSlot(1)", "CircleSlot(1)", "ChaseSlot(1)", "FetchSlot(Ammo, 1)"]
)
def test_acting_on_an_empty_slot_fails(action):
    assert doing(action).outcome() == "FAILED"


@pytest.mark.parametrize(
    ("action", "target"),
    [("ChaseSlot(1)", foe("a", 900)), ("FetchSlot(Health, 1)", item("MedBox", 900, False))],
)
def test_a_target_that_cannot_be_reached_fails(action, target):
    server = doing(action, clear_ways=False)
    server.batch(target)
    assert server.outcome() == "FAILED"


def test_a_pickup_that_is_gone_fails_and_is_not_due_until_it_is_seen():
    server, kit = doing("FetchSlot(Health, 1)"), item("MedBox", 500)
    server.batch(kit)
    assert server.outcome() == "FAILED"
    assert pickup_slots.pickup_slot_due_in(server.bot, "Health", 1) == pytest.approx(10)
    server.batch(kit)
    assert pickup_slots.pickup_slot_due_in(server.bot, "Health", 1) == 0


def test_a_pickup_that_is_taken_finishes():
    server = doing("FetchSlot(Health, 1)")
    server.batch(item("MedBox", 100))
    server.pending = [m.InventoryAdded("kit", "MedBox")]
    assert server.outcome() == "FINISHED"


def test_a_plain_unread_name_does_not_meet_a_measure_that_needs_a_slot():
    network = ebnlang.loads(
        "Goal condition EnemySlotAim endGoal Module action Stand effects EnemySlotAim endModule"
    )
    assert standard_registry().providers(network) == {}


def test_the_tactician_explores_until_a_slot_is_filled_and_answers_fire():
    server = Server(ebnlang.load("tactician"))
    server.batch(health=10, ammo=5)
    assert set(server.agent.cycle.states) == {"Explore", "ReadyGun"}
    assert server.batch(foe("far", 900), foe("near", 400))[c.Shoot].target == "near"
    assert (
        server.batch(foe("far", 900, BACK, firing=True), foe("near", 400))[c.Shoot].target == "far"
    )
