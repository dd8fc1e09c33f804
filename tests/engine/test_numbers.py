"""Comparisons, changes, curves, latches, cooldowns and measured strengths, in play."""

import json
import math

import numpy as np
import pytest

from ebnlang import Crowd, Mind, loads

PLANNED = "Parameters name Spreading value planned endParameters"
LOCAL = "Parameters name GlobalThreshold value 0 name Transfer value anchored endParameters"
both = pytest.mark.parametrize("spreading", [LOCAL, PLANNED], ids=["local", "planned"])


def truth(sensor, *steps, needs="S"):
    mind = Mind(
        loads(f"{sensor} Goal condition G endGoal Module precondition {needs} action X endModule")
    )
    found = []
    for inputs in steps:
        mind.step(inputs if isinstance(inputs, dict) else {"M": inputs})
        found.append(mind.explain("X").executability)
    return found


@pytest.mark.parametrize(
    ("literal", "truths"),
    [
        ("M >= 3", [0, 0, 1, 1, 0]),
        ("M > 3", [0, 0, 0, 1, 0]),
        ("M <= 3", [1, 1, 1, 0, 0]),
        ("M < 3", [1, 1, 0, 0, 0]),
        ("Not M < 3", [0, 0, 1, 1, 1]),
    ],
)
def test_a_comparison_is_exact_and_false_without_its_measure(literal, truths):
    assert truth("", -math.inf, math.nextafter(3, 0), 3, math.inf, {}, needs=literal) == truths


def test_a_curve_passes_through_its_points():
    sensor = "Sensor name S input M trueAt 0 falseAt 100 through 50 0.2 75 0.6 endSensor"
    found = truth(sensor, -math.inf, 0, 25, 50, 62.5, 75, 100, math.inf, {}, {"M": 0, "S": 0.3})
    assert found == pytest.approx([1, 1, 0.6, 0.2, 0.4, 0.6, 0, 0, 0, 0.3])


def test_a_latch_holds_from_one_end_to_the_other():
    sensor = "Sensor name S input M trueAt 2 falseAt 9 latch endSensor"
    assert truth(sensor, 5, 2, 8.9, {}, {"S": 0}, 5, 9, 2.1) == [0, 1, 1, 1, 0, 1, 0, 0]


CASTER = """Goal condition Dead endGoal
Module precondition Aimed action Cast cooldown 3 effects Dead endModule """


def runs(mind, aims, reports=False):
    played = ""
    for aim in aims:
        if (selected := mind.step({"Aimed": int(aim)})) and reports:
            mind.report("Cast", worked=True)
        played += "X" if selected else "."
    return played


@both
def test_a_cooldown_starts_when_the_run_ends(spreading):
    network = loads(CASTER + spreading)
    assert runs(Mind(network), "1111011111") == "XXXX....XX"
    assert runs(Mind(network), "1111111111", reports=True) == "X...X...X."


@both
def test_a_cooldown_is_explained_saved_and_carried_over(spreading):
    mind, later = (Mind(loads(CASTER + spreading)) for _ in range(2))
    runs(mind, "11", reports=True)
    why = mind.explain("Cast")
    assert (why.verdict, why.executability) == ("not executable", 0)
    assert "its cooldown had 3 cycles left" in str(why)
    later.restore(json.loads(json.dumps(mind.snapshot())))
    assert runs(later, "111") == "..X"
    mind.adopt(loads(CASTER.replace("cooldown 3", "cooldown 1") + spreading))
    assert runs(mind, "11") == ".X"


def test_a_plan_prepares_for_what_is_cooling_unless_another_way_is_sooner():
    text = """Resource name Body endResource Goal condition Dead endGoal
    Module precondition Mana action Cast cooldown 20 effects Dead using Body endModule
    Module action Pray effects Mana using Body endModule
    Module action Stab cost 12 effects Dead using Body endModule"""
    mind = Mind(
        loads(
            text + " Parameters name Spreading value planned name Commitment value 0 endParameters"
        )
    )
    mind.report("Cast", worked=True)
    played = [mind.step({}) for _ in range(20)]
    assert (played[0], played[-1]) == (("Stab",), ("Pray",))


@both
def test_each_agent_of_a_crowd_has_its_own_strengths(spreading):
    network = loads(
        f"""Resource name Body endResource {spreading}
        Goal condition Safe strength Caution endGoal Goal condition Won strength 0.5 endGoal
        Module action Flee effects Safe using Body endModule
        Module action Fight effects Won using Body endModule"""
    )
    values = np.zeros((4, len(network.inputs)))
    values[:, network.inputs.index("Caution")] = -3, 0.4, 0.6, 7
    assert Crowd(network, 4).step(values)[:, 0].tolist() == [False, False, True, True]
    (mind := Mind(network)).step({"Caution": 7})
    assert mind.explain().importance["Safe"] == 1


HUT = f"""Resource name Body endResource Goal condition Hut endGoal {PLANNED}
Module precondition Wood >= 0.3 action Build cost 5 effects Hut Wood -= 0.3 using Body endModule
Module action Chop cost 2 effects Wood += 0.1 0.9 using Body endModule"""


@pytest.mark.parametrize(("wood", "count"), [(0, 3), (0.1, 2), (0.25, 1), (-1, 13)])
def test_a_gap_of_several_steps_costs_several_runs(wood, count):
    mind = Mind(loads(HUT))
    assert mind.step({"Wood": wood}) == ("Chop",)
    assert mind.activation["Chop"] == pytest.approx(0.9**count * 0.98 ** (5 + 2 * count))
    assert mind.explain("Chop").shares[0].cost == 5 + 2 * count
    assert (f"with {count} runs" in str(mind.explain("Chop"))) == (count > 1)
    assert f"Wood >= 0.3 is false (Wood is {wood})" in str(mind.explain("Build"))


def test_a_step_waits_only_if_it_would_really_use_up_what_another_needs():
    network = loads(
        f"""Goal condition Won endGoal Goal condition Fun strength 0.5 endGoal {PLANNED}
        Module precondition Energy >= 5 action Fight effects Won endModule
        Module action Dance effects Fun Energy -= 1 endModule"""
    )
    assert Mind(network).step({"Energy": 6}) == ("Fight", "Dance")
    assert Mind(network).step({"Energy": 5.5}) == ("Fight",)


def test_explain_takes_terms_and_measures_on_the_command_line(ebn, tmp_path):
    (path := tmp_path / "a.ebn").write_text(
        "Goal condition Won strength Zeal endGoal "
        "Module precondition Gap(A, 1) < 3 action Hit(A, 1) effects Won endModule"
    )
    done = ebn("explain", str(path), "gap(a, 1)=4", "--module", "Hit(A, 1)")
    assert "Gap(A,1) < 3 is false (Gap(A,1) is 4)" in done.stdout
    assert "counts as 0: Zeal" in done.stderr
    assert "give its measure" in ebn("explain", str(path), "Gap(A,1)<=3").stderr
