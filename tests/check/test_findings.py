"""What counts as each kind of finding, and what does not."""

import math
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebnlang
from ebnlang.check.budget import SECOND, Budget
from ebnlang.check.checker import check, find_situation
from ebnlang.check.rounding import complexity, rounder, roundest
from ebnlang.engine.scenarios import run_scenarios
from tests.engine.networks import any_network

BODY = "Resource name Body endResource\n"
LOCAL = "Parameters name Transfer value anchored name Commitment value 0.1 endParameters\n"
PLANNED = "Parameters name Spreading value planned endParameters\n"
HOBBY = (Path(__file__).parents[1] / "engine" / "hobby.ebn").read_text()
FLEE = """
Goal condition Safe context Danger endGoal
Module action Flee effects Safe 0.9 using Body endModule
"""


def found(text, code):
    return [each for each in check(ebnlang.loads(text)).findings if each.code == code]


def steps(finding):
    return " ".join(finding.scenario.split()[3:-1])


def passes(text, finding):
    *_, (_, failure) = run_scenarios(ebnlang.loads(f"{text}\n{finding.scenario}"))
    return failure is None


def test_a_rule_is_broken_by_what_ran_before():
    text = f"""{BODY}{FLEE}
        Goal condition Fed strength 0.8 context Hungry endGoal
        Module action Eat effects Fed using Body endModule
        Parameters name Spreading value planned name Commitment value 0.2 endParameters
        Rule name Flees when Danger expect Flee within 4 endRule
    """
    (finding,) = found(text, "broken-rule")
    assert steps(finding) == "given Hungry 1 after 1 given Danger 1 after 4 expect Flee"
    assert [why.module for why in finding.explanations] == ["Flee", "Eat"]
    assert not passes(text, finding)
    mended = text.replace("value 0.2", "value 0.01")
    assert passes(mended, finding)
    assert not found(mended, "broken-rule")


def test_within_counts_the_cycle_in_which_when_became_true():
    text = f"""{BODY}
        Goal condition Safe strength 0.3 context Danger endGoal
        Module action Flee effects Safe using Body endModule
        Parameters name Inertia value 0.9 name ThresholdDecay value 0 name Transfer value anchored
        endParameters
        Rule name Flees when Danger expect Flee within {{}} endRule
    """  # its activation is 0.3, 0.57, and then 0.81, against a threshold of 0.6
    (finding,) = found(text.format(2), "broken-rule")
    assert "comes right 1 cycle later" in finding.hint
    assert not found(text.format(3), "broken-rule")


def test_a_rule_is_broken_by_a_cooldown():
    text = BODY + FLEE.replace("action Flee", "action Flee cooldown 6") + PLANNED
    (finding,) = found(
        f"{text} Rule name R when Danger expect Flee within 6 endRule", "broken-rule"
    )
    assert steps(finding) == (
        "given Danger 1 after 1 given Danger 0 after 1 given Danger 1 after 6 expect Flee"
    )
    assert not found(f"{text} Rule name R when Danger expect Flee within 7 endRule", "broken-rule")


def test_a_rule_is_broken_by_a_latch_that_was_set_earlier():
    text = f"""{BODY}{PLANNED}
        Sensor name Thirsty input Water trueAt 2 falseAt 9 latch endSensor
        Goal condition Not Thirsty context Thirsty endGoal
        Module action Drink effects Water += 1 using Body endModule
        Rule name Sips when Water >= 5 expect Not Drink endRule
    """
    (finding,) = found(text, "broken-rule")
    assert steps(finding) == "given Water 0 after 1 given Water 5 after 1 expect Not Drink"


@pytest.mark.parametrize("parameters", [LOCAL, PLANNED])
def test_a_module_that_runs_only_while_three_others_cool_down(parameters):
    text = f"""{BODY}{parameters}
        Goal condition Dead context Enemy endGoal
        For (spell, odds) in (Fire, 1) (Ice, 0.9) (Bolt, 0.8)
          Module precondition Enemy action spell cooldown 20 effects Dead odds using Body endModule
        endFor
        Module precondition Enemy action Punch effects Dead 0.3 using Body endModule
        Rule name NeverPunches expect Not Punch endRule
    """
    (finding,) = check(ebnlang.loads(text)).findings
    assert steps(finding).count("Enemy 0") == 3
    assert not passes(text, finding)


def test_two_latches_of_one_measure_are_set_in_turn():
    network = ebnlang.loads(f"""{PLANNED}
        Sensor name WasHot input Temp trueAt 90 falseAt -50 latch endSensor
        Sensor name WasCold input Temp trueAt 0 falseAt 150 latch endSensor
        Goal condition Done endGoal
        Module precondition WasHot WasCold Temp > 40 Temp < 50 action Crack effects Done endModule
    """)
    assert check(network).findings == []
    assert find_situation(network, "Crack", 20).steps[2:] == ["given Temp 45 after 1"]


def test_a_window_that_no_number_of_the_network_marks():
    text = f"""{BODY}
        Parameters name Spreading value planned name Commitment value 0 endParameters
        Sensor name Warm input Heat trueAt 1000 falseAt 0 endSensor
        Sensor name Cool input Heat trueAt 0 falseAt 730 endSensor
        Goal condition Rested strength 0.18249 endGoal
        Goal condition Baked context Warm And Cool endGoal
        Module action Rest effects Rested using Body endModule
        Module action Bake effects Baked using Body endModule
        Rule name Rests when Heat >= 0 expect Not Bake endRule
    """  # Warm and Cool peak together at 0.1825, at 365
    (finding,) = found(text, "broken-rule")
    assert steps(finding) == "given Heat 365 after 1 expect Not Bake"
    assert not found(text.replace("0.18249", "0.1826"), "broken-rule")


def test_a_cost_is_shrunk_to_the_least_round_one_that_breaks_the_rule():
    text = f"""{BODY}{FLEE}{PLANNED}
        Override Module name Flee cost Distance endModule
        Goal condition Hat strength 0.7 endGoal
        Module action Sew effects Hat using Body endModule
        Rule name Flees when Danger expect Flee endRule
    """  # 0.9 * 0.98^cost falls below 0.7 * 0.98 at a cost of 14
    (finding,) = found(text, "broken-rule")
    assert finding.message.endswith("with Danger 1 and Distance 20")
    assert "give its limit" in finding.hint


def test_a_rule_that_breaks_at_modest_costs_is_not_shown_at_a_great_one():
    text = f"""{BODY}{FLEE}{PLANNED}
        Override Module name Flee cost Distance endModule
        Goal condition Hat strength 0.3 endGoal
        Goal condition Gold context Dark And Alone And Armed endGoal
        Module action Sew effects Hat using Body endModule
        Module precondition Vault action Rob effects Gold 0.8 using Body endModule
        Rule name Flees when Danger expect Flee endRule
    """  # Sew needs only a Distance above 55; Rob needs four truths, and a Distance of 7
    (finding,) = found(text, "broken-rule")
    assert [why.module for why in finding.explanations] == ["Flee", "Rob"]


def test_a_rule_that_can_never_apply_is_noted():
    text = f"{BODY}{FLEE}{PLANNED} Rule name R when Danger And Not Danger expect Not Flee endRule"
    report = check(ebnlang.loads(text))
    assert not report.findings
    assert report.notes == ["No inputs made the `when` of `R` wholly true, so it went untested."]


@pytest.mark.parametrize("parameters", [LOCAL, PLANNED])
def test_a_module_that_wins_only_when_thirty_rivals_cannot(parameters):
    rivals = f"""{BODY}{parameters}
        Goal condition Done endGoal
        For n in 1 to 15
          Module precondition Up(n) action Lift(n) effects Done using Body endModule
          Module precondition Not Down(n) action Drop(n) effects Done using Body endModule
        endFor
        Module action Wait effects Done 0.5 using Body endModule
    """
    assert not found(rivals, "never-wins")
    situation = find_situation(ebnlang.loads(rivals), "wait", 20)
    assert situation.given == {f"Down({n})": 1 for n in range(1, 16)}


def test_never_wins_names_the_rival_and_a_family_once():
    text = f"""{BODY}{FLEE}{PLANNED}
        For n in 1 to 3 Module action Hide(n) effects Safe 0.5 using Body endModule endFor
    """
    (finding,) = found(text, "never-wins")
    assert finding.name == "Hide(1)"
    assert "nor did `Hide(2)` and `Hide(3)`" in finding.message
    assert "`Flee` beats it" in finding.message
    assert not passes(text, finding)


def test_a_module_that_is_never_executable_has_no_scenario():
    text = f"{FLEE}{BODY}Module precondition X > 2 X < 1 action Odd effects Safe endModule"
    (finding,) = found(text, "never-wins")
    assert (finding.name, finding.scenario) == ("Odd", None)


def test_the_far_end_of_a_long_chain_is_given_time_to_win():
    links = [
        f"Module precondition P{n} action M{n} effects P{n - 1} endModule" for n in range(1, 60)
    ]
    text = "\n".join(["Goal condition P0 endGoal", *links, LOCAL])
    assert find_situation(ebnlang.loads(text), "M59", 20).given == {"P59": 1}
    assert not found(text, "never-wins")


def test_a_module_that_first_runs_just_after_the_cycles_that_are_searched():
    network = ebnlang.loads("""
        Sensor name Thirsty input Water trueAt 2 falseAt 9 latch endSensor
        Goal condition Full strength 0.001 endGoal
        Module precondition Thirsty Water > 3 action Sip effects Full endModule
        Parameters name Inertia value 1 name ThresholdDecay value 0 name Transfer value anchored
        endParameters
    """)  # its activation passes the threshold of 0.6 in cycle 601
    situation = find_situation(network, "Sip", 20)
    assert (situation.cycles, situation.last_cycle.summary) == (601, "Sip ran.")


def test_a_situation_is_sought_even_if_the_first_play_spends_the_budget():
    network = ebnlang.loads(f"{BODY}{FLEE}Module action Idle using Body endModule {PLANNED}")
    assert "`Idle` ran in no situation" in find_situation(network, "Idle", 20, Budget(1000)).message


TURNS = f"""{BODY}
    Goal condition Seen strength 0.25 endGoal
    Module action Wave cooldown 9 effects Seen using Body endModule
    Module action Point cooldown 9 effects Seen 0.9 using Body endModule
"""


def test_dithering_is_cured_as_the_hint_says():
    (finding,) = found(TURNS, "dithers")
    assert "Commitment" in finding.hint
    assert not passes(TURNS, finding)
    assert passes(TURNS + LOCAL, finding)
    assert not found(TURNS + LOCAL, "dithers")


def test_modules_that_stutter_apart_do_not_dither():
    assert not found(TURNS.replace("using Body", ""), "dithers")


def test_a_hobby_outranks_survival_only_under_local():
    text = HOBBY.split("Scenario")[0].split("Parameters")[0]
    (finding,) = found(text + LOCAL, "outranked")
    assert finding.name == "Safe"
    assert not passes(text + LOCAL, finding)
    assert passes(text + PLANNED, finding)
    assert check(ebnlang.loads(text + PLANNED)).findings == []
    assert not found(text.replace("strength 0.3", "strength 0.6") + LOCAL, "outranked")


@pytest.mark.parametrize(
    "why",
    [
        "Override Module name Flee effects Safe 0.2 endModule",
        "Override Module name Flee cost Distance endModule",
        "Goal condition Loyal endGoal Extend Module name Flee effects Not Loyal endModule",
    ],
    ids=["it seldom works", "it is far", "a strong goal forbids it"],
)
def test_a_module_that_loses_for_a_reason_is_not_outranked(why):
    hobby = (
        "Goal condition Hat strength 0.3 endGoal Module action Sew effects Hat using Body endModule"
    )
    assert not found(f"{BODY}{FLEE}{PLANNED}{hobby} {why}", "outranked")


CIRCLE = f"""{BODY}
    Goal condition Tea context Not Tea endGoal
    Module precondition Hot Full action Brew effects Tea using Body endModule
    Module precondition Not Hot action Heat effects Hot Not Full using Body endModule
    Module precondition Not Full action Fill effects Full Not Hot using Body endModule
"""


@pytest.mark.parametrize("parameters", [LOCAL, PLANNED])
def test_a_circle(parameters):
    (finding,) = found(CIRCLE + parameters, "stalls")
    assert finding.name == "Tea"
    assert finding.message.endswith("a circle of `Heat` and `Fill`")
    assert not found(CIRCLE.replace("Hot Not Full using", "Hot using") + parameters, "stalls")


def test_steps_that_wait_for_one_another():
    text = f"""{PLANNED}
        Goal condition Egg endGoal
        Module precondition Hen action Lay effects Egg endModule
        Module precondition Egg action Hatch effects Hen endModule
    """
    (finding,) = found(text, "stalls")
    assert "wait for one another" in finding.message
    assert not found(f"{text} Module action Buy effects Hen endModule", "stalls")


def test_a_dead_end_and_the_scenario_that_forbids_it():
    text = f"""{BODY}{PLANNED}
        Goal condition Treasure context Not Treasure endGoal
        Module precondition Inside Key action Unlock effects Treasure using Body endModule
        Module precondition Key action Bribe effects Inside Not Key using Body endModule
        Module action Climb cost 50 effects Inside using Body endModule
    """
    (finding,) = found(text, "stalls")
    assert "`Bribe` undoes `Key`" in finding.message
    assert steps(finding) == "given Key 1 after 1 expect Not Bribe"
    mended = f"{text} Extend Module name Bribe precondition SpareKey endModule"
    assert passes(mended, finding)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (
            """Module precondition Coins >= 10 action Retire effects Done using Body endModule
            Module precondition Coins >= 2 action Buy effects Goods Coins -= 2 using Body endModule
            Module precondition Goods action Sell effects Coins += 2 Not Goods using Body endModule
            """,
            "a circle of `Buy` and `Sell`",
        ),
        (
            """Module precondition Wood >= 3 action Build effects Done Wood -= 3 endModule
            Module precondition Wood < 2 action Chop effects Wood += 1 endModule""",
            "`Chop` undoes `Wood < 2`, and then no way is left",
        ),
        (
            """Module precondition Across Gold action Leave effects Done using Body endModule
            Module precondition Bridge action Cross effects Across Not Bridge using Body endModule
            Module precondition Not Across action Dig effects Gold 0.6 using Body endModule""",
            "`Cross` undoes `Not Across`, and then no way is left",
        ),
    ],
    ids=["trade with no gain", "a stock that stops short", "two things undone"],
)
def test_what_a_stall_is_blamed_on(text, ending):
    goal = "Goal condition Done context Not Done endGoal\n"
    (finding,) = found(BODY + LOCAL + goal + text, "stalls")
    assert finding.message.endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        """Goal condition Wood >= 400 context Wood < 400 endGoal
        Module action Chop effects Wood += 1 endModule""",
        "Goal condition Gold endGoal Module action Pan effects Gold 0.002 endModule",
        """Goal condition Dry endGoal
        Module precondition Sunny Washed action Hang effects Dry endModule
        Module precondition Not Sunny action Wash effects Washed endModule""",
        """Goal condition Gems >= 3 endGoal
        Module precondition Coins >= 5 action Buy effects Gems += 1 Coins -= 5 endModule""",
        """Goal condition Stacked endGoal
        Module precondition Empty action Lift effects Holding Not Empty endModule
        Module precondition Holding action Put effects Stacked Empty Not Holding endModule""",
    ],
    ids=["slow", "unlikely", "waits for the world", "spends a stock", "starts with a free hand"],
)
def test_what_is_no_stall(text):
    assert not found(text + "\n" + PLANNED, "stalls")


@pytest.mark.parametrize("seed", range(12))
def test_on_any_network_a_seed_repeats_and_what_never_wins_does_not_run_by_chance(seed):
    network = any_network(Random(seed), most_modules=5, most_goals=3)
    report = check(network, seed, Budget(SECOND))
    crowd, dice = ebnlang.Crowd(network, 200), np.random.default_rng(seed)
    scale = [10 if name in network.measures else 1 for name in network.inputs]
    values = np.round(dice.random((200, len(scale))) * scale, 1)
    ran = np.any([np.array(crowd.step(values)) for _ in range(30)], axis=(0, 1))
    seen = {module.name for module, flag in zip(network.modules, ran, strict=True) if flag}
    assert seen.isdisjoint(each.name for each in report.findings if each.code == "never-wins")
    assert repr(check(network, seed, Budget(SECOND))) == repr(report)


def test_the_smallest_network():
    network = ebnlang.loads("Goal condition Done endGoal Module action Idle endModule")
    assert [finding.name for finding in check(network).findings] == ["Idle"]


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_rounder_numbers_are_rounder_and_keep_a_truth_a_truth(value):
    for each in rounder(value):
        assert math.isfinite(each)
        assert complexity(each) < complexity(value)
        assert each * value >= 0
        assert abs(value) > 1 or abs(each) <= 1


def test_the_roundest_number_in_a_range():
    ranges = (0, 7), (3, 40), (31, 39), (41.52, 41.58), (-7, -2), (0.3, 0.9)
    assert [roundest(*each) for each in ranges] == [0, 10, 35, 41.55, -5, 0.5]
