import math
import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.arena.builtin.player import MOST_UNREAD_MESSAGES
from ebnlang.shooter.arena.game import GameFullError
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.level.loading import level_from_bytes, read_level_file


def brawl(play, seconds, players=2):
    """Everyone runs at whoever it sees and fires, and otherwise heads for the middle."""
    bots, heard = [play.add() for _ in range(players)], []
    for _ in range(seconds * 4):
        play.run(0.25)
        for bot in bots:
            heard += bot.heard
            if seen := bot.sees(m.PlayerSeen):
                bot.do(c.RunTo(target=seen[0].id), c.Shoot(target=seen[0].id))
            else:
                bot.do(c.RunTo(play.at(0, 0)), c.StopShoot())
    return bots, heard


def test_a_seed_repeats_a_match(start):
    first, again, *others = (brawl(start(seed=seed), 15, 4)[1] for seed in (1, 1, 2, -1))
    assert any(type(message) is m.Killed for message in first)
    assert first == again
    assert first not in others


def test_the_order_of_joining_gives_no_edge(start):
    """A hundred contests each, so a fair share is 50 give or take 5."""
    wins = Counter()
    for seed in range(100):
        play = start(seed=seed)
        first, _ = play.add(-230, 200), play.add(-170, 200)
        play.run()
        wins["pickup"] += first.me.weapon == "ShockRifle"
        play = start(seed=seed)
        first, second = play.add(), play.add()
        play.run()
        wins["spawn"] += first.me.location < second.me.location
    assert all(35 <= count <= 65 for count in wins.values()), wins


def test_sixteen_fit_with_names_of_their_own_and_a_leaver_makes_room(play):
    bots = [play.add(name="Ann{\n}" if number % 2 else None) for number in range(16)]
    with pytest.raises(GameFullError):
        play.add()
    play.run(2)
    assert len({bot.me.name for bot in bots}) == 16
    assert not any(set(bot.me.name) & set("{}\n") for bot in bots)
    play.game.leave(play.puppets.pop(3).id)
    newcomer = play.add()
    play.run()
    assert newcomer.id not in {bot.id for bot in bots}
    assert list(play.game.scores()) == [bot.id for bot in play.puppets]


def test_ids_are_safe_whatever_the_level_is_called():
    game = BuiltinGame(level_from_bytes("my {map} é", read_level_file("courtyard").content))
    ids = [game.join(c.Init()), game.info().level, *(node.id for node in game.map_nodes())]
    assert all(re.fullmatch(r"[A-Za-z0-9_.-]+", id) for id in ids)


def test_a_flood_waits_its_turn_and_fills_no_memory(play):
    flooder, deaf = play.add(0, 0), play.game.join(c.Init())
    flooder.do(*(c.GetPath(str(number), play.at(-700, 900, 120)) for number in range(10)))
    play.run()
    assert [path.id for path in flooder.got(m.PathFound)] == list("0123")
    play.run(0.1)
    assert [path.id for path in flooder.got(m.PathFound)] == list("456789")
    for _ in range(2 * MOST_UNREAD_MESSAGES):
        play.game.obey(deaf, c.Ping())
    assert play.game.take_messages(deaf).count(m.Pong()) == MOST_UNREAD_MESSAGES


numbers = st.floats() | st.floats(-1500, 1500) | st.sampled_from([1e9, -1e9, 1e-320, 0, 10**400])
places = st.builds(Vector, numbers, numbers, numbers)
maybe_places = st.none() | places
ids = st.sampled_from(
    [None, "", "Best", "nobody", "yard.RemoteBot0", "yard.RemoteBot1", "yard.CTFFlag1"]
)
commands = st.one_of(
    st.builds(c.RunTo, maybe_places, ids),
    st.builds(c.Strafe, places, ids, maybe_places),
    st.builds(c.TurnTo, maybe_places, ids, st.none() | st.builds(Rotation, numbers, numbers)),
    st.builds(c.Rotate, numbers, st.booleans()),
    st.builds(c.Shoot, maybe_places, ids, st.booleans()),
    st.builds(c.CheckReach, st.just("q"), maybe_places, ids),
    st.builds(c.GetPath, st.just("q"), places),
    st.builds(c.ChangeWeapon, st.sampled_from(["", "best", "ImpactHammer", "UT_Eightball", "x"])),
    st.sampled_from([c.Jump(), c.Stop(), c.StopShoot(), c.SetWalk(True), c.Init("again")]),
)


@given(st.lists(commands, min_size=10, max_size=30))
def test_no_command_does_harm(start, orders):
    play = start("ctf")
    bot, _ = play.add(0, 0), play.add(200, 0)
    bot.arm("UT_Eightball", "UT_FlakCannon")
    for command in orders:
        bot.do(command)
        play.game.obey("nobody", command)
        play.run(0.2)
        assert all(abs(number) < 2100 for number in bot.me.location)
        assert math.hypot(*bot.me.velocity[:2]) < 401
        assert all(type(angle) is int and 0 <= angle < 65_536 for angle in bot.me.rotation)


def test_more_players_than_spawns_are_born_apart(play):
    bots = [play.add() for _ in range(12)]
    play.run()
    assert min(math.dist(a.me.location, b.me.location) for a, b in combinations(bots, 2)) > 100


def test_last_words_are_heard(play):
    listener, leaver = play.add(), play.game.join(c.Init())
    play.game.obey(leaver, c.Say("bye"))
    play.game.leave(leaver)
    play.run()
    assert [chat.text for chat in listener.got(m.ChatHeard)] == ["bye"]
