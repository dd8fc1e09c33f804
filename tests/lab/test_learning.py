import json
import shutil
from pathlib import Path

import pytest

import ebnlang
from ebnlang.lab.learning import Moment, attempts
from tests.lab.yard import SAMPLES

# Every guess is 0.5. Dice.py decides the truth.
GAMBLER = """
Goal condition Won endGoal
Sensor name Rich input Purse trueAt 100 falseAt 0 endSensor
Module action Gamble effects Won 0.5 Not "Value" 0.5 Rich 0.5 Rare 0.5 Unseen 0.5 endModule
Sensor name Richer input Purse trueAt 900 falseAt 500 endSensor
Module precondition Richer action Stand effects Won 0.5 endModule
Parameters name GlobalThreshold value 0 endParameters
"""
DICE = """
from ebnlang.agent import action, measure

@action("Gamble")
def gamble(bot):
    def roll(chance):
        return float(bot.random.random() < chance)
    while True:
        bot.memory.update(Won=roll(0.3), Value=1 - roll(0.8), Purse=40 * roll(0.5))
        bot.memory["Rare"] = float(bot.time > 0.5)
        yield "ROLLING"
        bot.memory.update(Won=0, Value=1, Purse=0)
        yield "CLEARING"

won = measure("Won")(lambda bot: bot.memory.get("Won", 0))
value = measure("Value")(lambda bot: bot.memory.get("Value", 1))
purse = measure("Purse")(lambda bot: bot.memory.get("Purse", 0))
rare = measure("Rare")(lambda bot: bot.memory.get("Rare", 0))
"""


def outcomes(truth, selected, within=0.15, dead=(), fresh=()):
    moments = [
        Moment(step / 20, None if step in dead else {}, step in fresh, frozenset({module}))
        for step, module in enumerate(selected + "...")
    ]
    return list(attempts("m", [*truth, 0, 0, 0], moments, within))


def test_an_attempt_ends_on_success_on_being_passed_over_or_when_time_is_up():
    assert outcomes([0, 0, 1, 1], "mmm.") == [1]
    assert outcomes([0, 1], "m.") == [1]  # what it did shows in the next cycle
    assert outcomes([0, 0, 1], "m..") == [0]  # this is another module's doing
    assert outcomes([0, 0, 0, 0, 0, 1], "mmmmm.") == [0, 1]


def test_credit_is_for_the_way_gone_and_not_for_what_held_already():
    assert outcomes([1, 1, 1], "mm.") == []
    assert outcomes([0.2, 0.6, 0.4], "mm.") == pytest.approx([0.5])


def test_death_is_a_failure_whatever_the_next_life_brings():
    assert outcomes([0, None, 1], "m..", dead=[1]) == [0]
    assert outcomes([0, 1], "m.", fresh=[1]) == [0]


def test_an_attempt_that_the_end_could_have_cut_short_is_left_out_even_if_it_succeeded():
    assert outcomes([0, 1], "m.", within=1) == []


def test_known_expectations_are_recovered_from_real_play(lab):
    Path("gambler.ebn").write_text(GAMBLER)
    Path("dice.py").write_text(DICE)
    Path("out").mkdir()
    assert (
        lab("run gambler.ebn --with dice.py --map yard.map --seconds 200 --trace t").exit_code == 0
    )
    shown = lab("learn gambler.ebn t t -o out/learnt.ebn --within 0.1 --json")
    assert "counts once" in shown.stderr
    won, value, rich, rare, unseen, idle = json.loads(shown.stdout)["effects"]
    for found, truth in ((won, 0.3), (value, 0.8), (rich, 0.5 * 0.4)):
        assert found["after"] == pytest.approx(truth, abs=0.03)
        assert found["attempts"] == pytest.approx(2000, abs=5)
    assert 0 < rare["attempts"] < 30
    assert unseen["attempts"] == idle["attempts"] == 0
    assert rare["after"] == unseen["after"] == idle["after"] == 0.5

    gamble, stand = ebnlang.load("out/learnt.ebn").modules
    learnt = [each["after"] for each in (won, value, rich, rare, unseen, idle)]
    assert [effect.expectation for effect in gamble.effects + stand.effects] == learnt
    text = Path("out/learnt.ebn").read_text()
    assert 'Import "../gambler.ebn"' in text
    assert "# Gamble, Unseen: stays 0.5 (0 attempts; unmeasured)" in text
    assert "# Stand, Won: stays 0.5 (0 attempts; never ran)" in text

    again = lab("learn out/learnt.ebn t -o again.ebn --within 0.1")
    assert "learning from gambler" in again.stderr
    assert "too few" in again.stdout
    assert ebnlang.load("again.ebn") == ebnlang.load("out/learnt.ebn")


# Two tries in three fail at once, and the third wins. A cycle after each sees how it went.
LOCKPICK = """
from ebnlang.agent import Failed, action, measure

@action("Pick")
def pick(bot):
    bot.memory["tries"] = bot.memory.get("tries", 0) + 1
    if bot.memory["tries"] % 3:
        raise Failed("it slipped")
    bot.memory["Open"] = 1
    yield "OPEN"
    bot.memory["Open"] = 0

is_open = measure("Open")(lambda bot: bot.memory.get("Open", 0))
effort = measure("Effort")(lambda bot: 2)
"""
BURGLAR = """
Goal condition Open endGoal
Module action Pick cost Effort effects Open 0.5 endModule
Module action Stand cost 7 effects Open 0.1 endModule
Parameters name Spreading value planned name Learning value {} endParameters
"""


@pytest.mark.parametrize(("learning", "expectation"), [(0.3, 0.33), (0, 1)])
def test_a_failure_ends_an_attempt_only_in_a_network_that_learns(lab, learning, expectation):
    Path("burglar.ebn").write_text(BURGLAR.format(learning))
    Path("pick.py").write_text(LOCKPICK)
    assert (
        lab("run burglar.ebn --with pick.py --map yard.map --seconds 20 --trace t").exit_code == 0
    )
    assert lab("learn burglar.ebn t -o learnt.ebn").exit_code == 0
    learnt = ebnlang.load("learnt.ebn")
    assert learnt.modules[0].effects[0].expectation == pytest.approx(expectation, abs=0.01)
    assert [module.cost for module in learnt.modules] == ["Effort", 7]
    assert learnt.parameters == ebnlang.load("burglar.ebn").parameters


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("t -o out.ebn", "no bot in t has a module of idler"),
        ("yard.map -o out.ebn", "is not a trace"),
        ("gone -o out.ebn", "cannot read gone"),
        ("t -o idler.ebn", "needs that file"),
    ],
)
def test_a_mistake_writes_nothing(lab, arguments, message):
    shutil.copy(SAMPLES / "trace-1.jsonl", "t")
    shown = lab(f"learn idler.ebn {arguments}")
    assert shown.exit_code == 1
    assert message in shown.stderr
    assert not Path("out.ebn").exists()
