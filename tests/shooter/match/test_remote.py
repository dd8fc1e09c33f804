from types import SimpleNamespace

import ebnlang
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.match.remote import RemoteMatch


def batch(time, me, **others):
    body = ZERO, Rotation(0, 0)
    seen = [m.PlayerSeen(id, *body, name=name) for id, name in others.items()]
    return [m.Begin(time), m.SelfState(me, *body, name="Me"), *seen, m.End(time)]


def test_the_scoreboard_runs_on_across_a_change_of_map_that_swaps_the_ids():
    deliveries = [
        [m.GameInfo(), *batch(500, "a", b="Al", c="Cy")],
        [m.Hit("b", 9), m.Killed("b", "a"), m.Killed("c", "b"), *batch(502, "a")],
        batch(2e9, "a"),
        [m.GameInfo(), *batch(1, "b", a="Al")],
        [m.Damaged(9, instigator="a"), m.Died("a"), m.Killed("a"), *batch(4, "b"), m.GameOver()],
    ]
    client = SimpleNamespace(receive=iter(deliveries).__next__, send=list)
    agent = BotAgent(ebnlang.load("veteran"), standard_registry())
    result = RemoteMatch(client, agent, "wished").play(None)
    assert result.seconds == 5
    assert [score for score, _ in result.players] == [
        Score("Me", 255, kills=1, deaths=1, hits=1),
        Score("Al", 255, kills=2, suicides=1, deaths=2, hits=1),
        Score("Cy", 255, deaths=1),
    ]
