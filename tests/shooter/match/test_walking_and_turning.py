"""`bot.walk`, `turn_by` and `movers`, in this process and through either dialect."""

import math

import pytest

import ebnlang
from ebnlang.agent import action
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.arena.tcp.server import DIALECTS
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import FULL_TURN, signed
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.remote import RemoteMatch
from tests.shooter.arena.builtin.conftest import at, draw_yard
from tests.shooter.match.piped import PipedClient

PUPPET = """
Parameters name Arbitration value reactive endParameters
Goal condition Done endGoal Module action Obey effects Done endModule
"""


class Puppet:
    def __init__(self, dialect):
        @action("Obey")
        def obey(bot):
            if self._order:
                self._order(bot)
            self._order = None

        self._order, self.game = None, BuiltinGame(level_from_bytes("yard", draw_yard()))
        network, registry = ebnlang.loads(PUPPET), standard_registry([obey])
        if dialect:
            client = PipedClient(LocalMatch(self.game, [], registry), dialect, "puppet")
            self._match = RemoteMatch(client, BotAgent(network, registry), "puppet")
        else:
            self._match = LocalMatch(self.game, [Entrant(network)], registry)
        self.bot = self._match.seats[0].agent.bot
        self.do(None)
        self.put(0, 0)

    def put(self, *place):
        self.game.place(self.bot.id, at(*place))
        self.do(None)

    def do(self, order, seconds=0.6):
        """Give the order once, and wait."""
        self._order = order
        for _ in range(round(seconds * 20)):
            self._match.step()

    def angles(self):
        pitch, yaw, _ = self.bot.rotation
        return tuple(round(signed(angle) * 360 / FULL_TURN) for angle in (yaw, pitch))


@pytest.fixture(params=[None, *DIALECTS])
def puppet(request):
    return Puppet(request.param)


def test_it_walks_until_told_to_run(puppet):
    puppet.do(lambda bot: (bot.walk(), bot.run_to(at(900, 0))))
    assert puppet.bot.velocity.length == pytest.approx(140, abs=1)
    puppet.do(lambda bot: bot.walk(False))
    assert puppet.bot.velocity.length == pytest.approx(400, abs=1)


def test_a_new_life_begins_at_a_run(puppet):
    puppet.do(lambda bot: bot.walk())
    puppet.put(0, -850, -300)  # in the pit
    puppet.do(None, 2)
    assert puppet.game.scores()[puppet.bot.id].deaths == 1
    puppet.put(0, 0)
    puppet.do(lambda bot: bot.run_to(at(900, 0)))
    assert puppet.bot.velocity.length == pytest.approx(400, abs=1)


def test_it_turns_by_an_amount(puppet):
    for order, angles in [
        (lambda bot: bot.turn_by(90), (90, 0)),
        (lambda bot: (bot.stop(), bot.turn_by(-30), bot.turn_by(-15)), (45, 0)),
        (lambda bot: bot.turn_by(0, up=20), (45, 20)),
        (lambda bot: bot.turn_by(-45, up=-200), (0, -90)),
    ]:
        puppet.do(order)
        assert puppet.angles() == angles


def test_it_turns_back_to_the_same_place_and_the_last_order_wins(puppet):
    north = at(0, 500)
    puppet.do(lambda bot: bot.turn_to(north))
    puppet.do(lambda bot: (bot.turn_to(north), bot.turn_by(45)))
    assert puppet.angles() == (135, 0)
    puppet.do(lambda bot: (bot.turn_by(45), bot.turn_to(north)))
    assert puppet.angles() == (90, 0)
    with pytest.raises(ValueError, match="finite"):
        puppet.bot.turn_by(math.nan)


def test_it_sees_a_door_open_and_remembers_it(puppet):
    [door] = puppet.bot.movers
    shut = door.location
    assert (door.visible, door.class_name, door.opens_when_shot) == (True, "Door", False)
    assert shut.flat.distance_to(at(1050, 0).flat) < 1
    puppet.do(lambda bot: bot.run_to(at(1010, 0)), 3)
    assert door.location.y > shut.y
    puppet.do(lambda bot: (bot.stop(), bot.turn_by(-135)))
    assert puppet.bot.movers == [door] and not door.visible
