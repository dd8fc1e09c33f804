"""Against the real engine."""

import math
from contextlib import closing
from typing import NamedTuple

import pytest

import ebnlang
from benchmarks.doom import play_baseline
from ebnlang.shooter.arena.doom.game import MOST_BOTS, DoomGame
from ebnlang.shooter.arena.game import GameFullError
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.body import RUN_SPEED, TURN_RATE
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import Scene
from ebnlang.shooter.common.vector import FULL_TURN, Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.source.errors import UserError

pytest.importorskip("vizdoom")


class Tick(NamedTuple):
    messages: list[m.Message]
    scene: Scene

    def all(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]


class RecordedGame(DoomGame):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.ticks = []

    def take_messages(self, player):
        self.ticks.append(Tick(super().take_messages(player), self.scene()))
        return self.ticks[-1].messages

    def heard(self, kind):
        return [message for tick in self.ticks for message in tick.all(kind)]


def veteran_plays(seed, seconds):
    with closing(RecordedGame(seed)) as game:
        faults = []
        entrants = [Entrant(ebnlang.load("veteran"))]
        LocalMatch(game, entrants, standard_registry(), seed, faults.append).play(seconds)
    assert faults == []
    return game


@pytest.fixture(scope="module")
def played():
    return veteran_plays(seed=0, seconds=45)


def test_veteran_roams_and_fights(played):
    ours, *bots = played.scores().values()
    places = {(me.location.x // 200, me.location.y // 200) for me in played.heard(m.SelfState)}
    assert len(bots) == 4
    assert len(places) > 15
    assert ours.hits == len(played.heard(m.Hit)) > 5
    assert played.heard(m.Damaged)


def test_the_messages_agree_with_the_scoreboard(played):
    scores, killed = played.scores(), played.heard(m.Killed)
    us, *bots = scores
    assert killed
    assert scores[us].kills == sum(death.killer == us for death in killed)
    assert scores[us].deaths == len(played.heard(m.Died))
    for bot in bots:
        assert scores[bot].deaths == sum(death.id == bot for death in killed)


def test_a_bot_is_told_only_of_what_is_before_it(played):
    told = 0
    for tick in played.ticks:
        for me in tick.all(m.SelfState):
            truth = {player.id: player.location for player in tick.scene.players}
            for seen in tick.all(m.PlayerSeen):
                told += 1
                assert seen.location == pytest.approx(truth[seen.id], abs=0.01)
            for seen in tick.all(m.PlayerSeen | m.ItemSeen | m.NodeSeen):
                way = (seen.location - me.location).flat
                ahead = way.dot(me.rotation.direction.flat.unit)
                assert ahead > way.length * math.cos(math.radians(45)) - 0.01
    assert 0 < told < len(played.ticks) * 2


def test_a_seed_repeats_and_another_differs(played):
    again, other = (veteran_plays(seed, seconds=6).ticks for seed in (0, 1))
    assert again == played.ticks[: len(again)]
    assert other != again


def test_the_baseline_fights_too():
    with closing(RecordedGame(0)) as game:
        play_baseline(game, 20, 0)
    assert game.heard(m.WallHit)
    assert game.heard(m.Hit)


class Walker:
    """A bare client, alone in the level."""

    def __init__(self, game):
        self.game, self.id = game, game.join(c.Init("walker"))
        self.do(ticks=BATCHES_PER_SECOND)

    def do(self, *commands, ticks=1):
        for command in commands:
            self.game.obey(self.id, command)
        for _ in range(ticks):
            self.game.tick()
            self.game.take_messages(self.id)
        [self.me] = self.game.ticks[-1].all(m.SelfState)
        return self.game.ticks[-1]

    def go_to(self, goal):
        [path] = self.do(c.Stop(), c.GetPath("way", goal)).all(m.PathFound)
        for place in [*(location for _, location in path.nodes), goal]:
            deadline = self.game.time + 1 + place.distance_to(self.me.location) / RUN_SPEED
            while (place - self.me.location).flat.length > 30:
                assert self.game.time < deadline, f"stuck at {self.me.location}, short of {place}"
                self.do(c.RunTo(place))


@pytest.fixture(scope="module")
def walker():
    with closing(RecordedGame(bots=0)) as game:
        yield Walker(game)


def test_turning_takes_as_long_as_in_the_arena(walker):
    walker.do(c.Stop(), ticks=4)
    start = walker.me.rotation.yaw
    behind = Rotation(0, (start + 30_000) % FULL_TURN)
    walker.do(c.TurnTo(rotation=behind), ticks=BATCHES_PER_SECOND // 5)
    assert (walker.me.rotation.yaw - start) % FULL_TURN == pytest.approx(TURN_RATE / 5, rel=0.01)
    walker.do(ticks=BATCHES_PER_SECOND // 2)
    assert walker.me.rotation.yaw == pytest.approx(behind.yaw, abs=5)


@pytest.mark.parametrize("weapon", ["Minigun2", "UT_FlakCannon", "UT_Eightball", "ShockRifle"])
def test_a_path_leads_to_each_weapon_and_it_fires(walker, weapon):
    game = walker.game
    lying = [thing for thing in game.scene().things if thing.class_name == weapon and thing.present]
    walker.go_to(min((thing.location for thing in lying), key=walker.me.location.distance_to))
    walker.do(c.Stop(), ticks=4)
    [added, *_] = [each for each in game.heard(m.InventoryAdded) if each.class_name == weapon]
    walker.do(c.ChangeWeapon(added.id), ticks=24)
    assert walker.me.weapon == weapon
    if weapon != "UT_Eightball":  # the walker would not survive it
        loaded = walker.me.ammo
        walker.do(c.Shoot(), ticks=6)
        walker.do(c.StopShoot())
        assert walker.me.ammo < loaded


def test_a_second_player_is_refused(walker):
    with pytest.raises(GameFullError, match="room for one"):
        walker.game.join(c.Init("late"))


def test_too_many_bots_are_refused():
    with pytest.raises(UserError, match="room for 0 to 10 bots"):
        DoomGame(bots=MOST_BOTS + 1)
