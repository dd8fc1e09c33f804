from types import SimpleNamespace

import pytest

from ebnlang.agent import Vector
from ebnlang.shooter.bot.measures.blackboard import MOST_NOTES, blackboard
from ebnlang.shooter.bot.things import Event

HERE = Vector(10.4, -20.0, 39.0)


@pytest.fixture
def bot():
    return SimpleNamespace(
        id="Bot0", team=0, time=0.0, location=HERE, standard_memory={}, events=[]
    )


def hear(bot, *lines, kind="team_chat"):
    bot.time += 1
    bot.events = [Event(kind, what=line) for line in lines]
    return blackboard(bot)


def test_a_note_is_news_when_it_is_new_changed_far_off_or_old(bot):
    def told(state, place):
        board = hear(bot)
        board.post("red-flag", state, place, repeat_after=2.5)
        return board.take_news() if board.news else None

    far = HERE + Vector(600, 0, 0)
    assert told("Home", HERE) == "red-flag: Home at 10 -20 39"
    assert told("Held", HERE) == "red-flag: Held at 10 -20 39"
    assert told("Held", HERE + Vector(100, 0, 0)) is None
    assert told("Held", far) == "red-flag: Held at 610 -20 39"
    assert [bool(told("Held", far)) for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("speaker", ["", "raider-2: "])
def test_what_a_teammate_said_is_known_and_not_said_again(bot, speaker):
    board = hear(bot, f"{speaker}red-flag: Home at 10 -20 39")
    assert board.notes["red-flag"].location == (10, -20, 39)
    board.post("red-flag", "Home", HERE, repeat_after=30)
    assert not board.news


@pytest.mark.parametrize(
    "line", ["", "Cover me!", "a: b at 1 2", "a: b at nan 0 0", f"a: b at 0 0 {'9' * 400}"]
)
def test_other_chat_is_ignored(bot, line):
    assert hear(bot, line).notes == {}


def test_the_enemy_cannot_write_on_it(bot):
    assert hear(bot, "red-flag: Dropped at 0 0 0", kind="chat").notes == {}


def test_chat_cannot_fill_the_memory(bot):
    assert len(hear(bot, *(f"n{n}: Free at 0 0 0" for n in range(1000))).notes) == MOST_NOTES


@pytest.mark.parametrize("change", [{"id": "Other.Bot0"}, {"team": 1}, {"time": -5.0}])
def test_a_new_game_or_side_wipes_it(bot, change):
    hear(bot, "red-base: Home at 0 0 0")
    assert hear(bot).notes
    vars(bot).update(change)
    assert hear(bot).notes == {}
