"""A yard with one of everything, and puppets to play in it. Tests use Unreal's units."""

import pytest

from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import Init
from ebnlang.shooter.gamebots.messages import Begin, SelfState
from ebnlang.shooter.level.loading import level_from_bytes
from tools.blueprint import Blueprint


def draw_yard():
    """The comments give places as the game has them: 1.25 times these."""
    yard = Blueprint("Yard")
    yard.room((-800, 800), (-800, 800), (0, 1600))
    yard.box((0, 32), (320, 720), (0, 1600))  # a wall at x 0 to 40, from y 400 to 900
    yard.box((-800, -480), (480, 800), (0, 96))  # a terrace 120 high, to x -600, from y 600
    yard.stairs((-800, -640), (288, 480), (0, 96), "y")
    yard.room((560, 720), (-720, -560), (-32, 0))  # lava round 800,-800
    yard.box((560, 720), (-720, -560), (-32, -8), "*lava")
    yard.room((-720, -480), (-720, -480), (-160, 0))  # water round -750,-750
    yard.box((-720, -480), (-720, -480), (-160, -8), "*water")
    yard.room((-80, 80), (-760, -600), (-320, 0))  # a pit round 0,-850
    yard.volume("trigger_hurt", (-80, 80), (-760, -600), (-320, -240), dmg=1000)
    yard.room((800, 1120), (-64, 64), (0, 128))  # a closet, with its door at x 1050
    yard.volume("func_door", (832, 848), (-64, 64), (0, 128), angle=90)
    yard.volume("trigger_teleport", (720, 784), (720, 784), (0, 96), target="exit")
    yard.put("info_teleport_destination", 0, -320, targetname="exit", angle=90)
    yard.volume("trigger_push", (368, 432), (528, 592), (0, 8), target="apex")  # at 500,700
    yard.put("target_position", 400, 400, 1200, targetname="apex")
    yard.put("item_health", -400, 160)
    yard.put("weapon_railgun", -160, 160)
    yard.put("team_CTF_redflag", -600, -200)
    yard.put("team_CTF_blueflag", 600, -200)
    for side in (-1, 1):
        yard.put("domination_point", 240 * side, -400)
        yard.spawn(640 * side, 80, angle=90 + 90 * side)
        yard.spawn(480 * side, -80, angle=90 + 90 * side)
    return yard.text().encode()


@pytest.fixture(scope="session")
def yard():
    return level_from_bytes("yard", draw_yard())


def at(x, y, floor=0.0):
    return Vector(float(x), float(y), floor + HALF_HEIGHT + 0.05)


class Puppet:
    def __init__(self, game, init):
        self.game = game
        self.id = game.join(init)
        self.heard = []  # in the last run
        self.batch = []
        self.me = None

    @property
    def score(self):
        return self.game.scores()[self.id]

    def do(self, *commands):
        for command in commands:
            self.game.obey(self.id, command)

    def put(self, x, y, floor=0.0, yaw=0):
        self.game.place(self.id, at(x, y, floor), yaw)

    def arm(self, *pickups):
        for pickup in pickups:
            self.game.give(self.id, pickup)

    def got(self, kind):
        return [message for message in self.heard if type(message) is kind]

    def sees(self, kind):
        return [message for message in self.batch if type(message) is kind]

    def listen(self):
        messages = self.game.take_messages(self.id)
        self.heard += messages
        starts = [index for index, message in enumerate(messages) if type(message) is Begin]
        self.batch = messages[starts[0] :] if starts else []
        self.me = next(iter(self.sees(SelfState)), self.me)


class Play:
    at = staticmethod(at)

    def __init__(self, level, mode, seed, frags=0):
        self.game = BuiltinGame(level, mode, seed, frags)
        self.puppets = []

    def add(self, *place, team=None, name=None, **options):
        puppet = Puppet(self.game, Init(name, team))
        if place:
            puppet.put(*place, **options)
        self.puppets.append(puppet)
        return puppet

    def run(self, seconds=0.05, until=lambda: False):
        for puppet in self.puppets:
            puppet.heard = []
        for _ in range(round(seconds * 20)):
            self.game.tick()
            for puppet in self.puppets:
                puppet.listen()
            if until():
                break


@pytest.fixture(scope="session")
def start(yard):
    return lambda mode="dm", seed=0, frags=0: Play(yard, mode, seed, frags)


@pytest.fixture
def play(start):
    return start()
