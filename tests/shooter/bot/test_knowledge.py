import pytest

from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.knowledge import Knowledge
from ebnlang.shooter.bot.measures.enemy import quiet_for
from ebnlang.shooter.bot.measures.flags import Flags, known_flags
from ebnlang.shooter.bot.orders import Orders
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector
from ebnlang.shooter.gamebots import messages as m


def batch(time, *seen):
    return [m.Begin(time), m.SelfState("me", ZERO, Rotation(0, 0)), *seen, m.End(time)]


def test_a_mover_is_remembered_where_it_was_last_seen_until_the_map_changes():
    known = Knowledge()
    known.learn(batch(1, m.MoverSeen("lift", ZERO, class_name="Lift")))
    known.learn(batch(2, m.MoverSeen("lift", Vector(0, 0, 64), True, True, "Lift")))
    [lift] = known.movers.values()
    assert (lift.class_name, lift.visible, lift.opens_when_shot) == ("Lift", True, True)
    known.learn([m.Died(), *batch(3)])
    assert (lift.location.z, lift.visible, lift.seen_at) == (64, False, 2)
    known.learn([m.GameInfo()])
    assert not known.movers


@pytest.mark.parametrize(
    ("message", "alarms"),
    [
        (m.NoiseHeard("foe", "Footstep"), True),
        (m.NoiseHeard(None, "RemoteBot"), True),
        (m.NoiseHeard(None, "Enforcer"), True),
        (m.NoiseHeard(None, "LinkGun"), True),
        (m.PickupHeard(), True),
        (m.Damaged(9), True),
        (m.NoiseHeard("me", "Footstep"), False),
        (m.NoiseHeard("yard.Mover0", "Lift"), False),
        (m.NoiseHeard(None, "ElevatorMover"), False),
        (m.NoiseHeard(None, "AmbientSound"), False),
    ],
)
def test_another_player_is_alarming_even_with_no_name_and_the_scenery_is_not(message, alarms):
    known = Knowledge()
    known.learn([message, *batch(1)])
    assert (quiet_for(Bot(known, Orders(), seed=0)) == 0) == alarms


@pytest.mark.parametrize(("ours", "theirs"), [(-1, 0), (0, -1), (2, 0), (0, 2)])
def test_a_team_that_is_neither_red_nor_blue_has_no_flag(ours, theirs):
    known, me = Knowledge(), m.SelfState("me", ZERO, Rotation(0, 0), team=ours)
    known.learn(batch(1, me, m.FlagSeen("flag", ZERO, theirs)))
    assert known_flags(Bot(known, Orders(), seed=0)) == Flags()
