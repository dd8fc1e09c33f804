"""What `Spreading planned` promises, each on the smallest network that shows it."""

import math
from itertools import groupby, islice
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given

import ebnlang
from benchmarks.tasks.domains import tasks
from benchmarks.tasks.playing import World, play
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.engine.sweep_order import stretches
from ebnlang.link.graph import links_of
from tests.engine.networks import ROOT, chances, random_inputs, random_planned

PLANNED = "Parameters name Spreading value planned endParameters"


def planned(goals, *modules, using="Body"):
    """A module that names no resource gets `using`."""
    blocks = [f"Resource name {name} endResource" for name in ("Body", "Hands", "Legs")]
    blocks += [f"Goal condition {goal} endGoal" for goal in goals.split(",")]
    blocks += [f"Module {m} {'' if 'using' in m else f'using {using}'} endModule" for m in modules]
    return ebnlang.Mind(ebnlang.loads("\n".join([*blocks, PLANNED])))


def chain(goal, length, fields="", expectation=1):
    """Steps `goal1`, which serves the goal, down to one that needs nothing."""
    made = [goal, *(f"{goal}_{number}" for number in range(1, length)), ""]
    return [
        f"precondition {made[n]} action {goal}{n} {fields} effects {made[n - 1]} {expectation}"
        for n in range(1, length + 1)
    ]


def test_the_one_parameter_brings_its_defaults_and_a_file_may_change_them():
    parameters = planned("G", "action A effects G").network.parameters
    assert (parameters.global_threshold, parameters.commitment, parameters.learning) == (
        0,
        0.01,
        0.3,
    )
    own = ebnlang.loads(f"Import veteran {PLANNED}").parameters
    assert (own.global_threshold, own.commitment, own.learning) == (0, 0.1, 0.3)
    assert ebnlang.load("veteran").parameters.learning == 0


@pytest.mark.parametrize(
    ("length", "fields", "expectation"),
    [(1, "", 1), (8, "", 0.9), (40, "cost 0", 1), (400, "", 0.1), (3, "cost 1e9", 1)],
)
def test_two_goals_keep_their_order_over_equal_chains_from_the_first_cycle(
    length, fields, expectation
):
    steps = [
        *chain("Hat", length, fields, expectation),
        *chain("Safe", length, fields, expectation),
    ]
    mind = planned("Hat strength 0.85, Safe strength 0.9 context Danger", *steps)
    for danger, first in (1, "Safe"), (0, "Hat"), (1, "Safe"):
        assert mind.step({"Danger": danger}) == (f"{first}{length}",)
        assert 0 < mind.activation[f"{first}{length}"] <= 0.9


@given(chances)
def test_no_step_gets_more_from_a_goal_than_its_importance(chance):
    mind = ebnlang.Mind(network := random_planned(chance))
    for _ in range(4):
        mind.step(random_inputs(chance, network))
        cycle = mind.explain()
        for why in cycle.modules:
            assert all(share.term <= cycle.importance[share.goal] + 1e-12 for share in why.shares)


def test_a_step_is_worth_its_whole_way():
    mind = planned(
        "Hut strength 0.8",
        "precondition Wood Stone action Build cost 5 effects Hut 0.9",
        "action Chop cost 2 effects Wood 0.5",
        "action Quarry cost 3 effects Stone",
    )
    mind.step({})
    way = 0.8 * 0.9 * 0.5 * 0.98**10
    assert mind.activation == pytest.approx(
        {"Build": 0.8 * 0.9 * 0.98**5, "Chop": way, "Quarry": way}
    )


def test_of_two_ways_the_cheaper_and_the_surer_wins():
    steps = "precondition Ore action Forge effects Sword", "action Mine cost 4 effects Ore"
    assert planned("Sword", "action Buy cost 6 effects Sword", *steps).step({}) == ("Mine",)
    assert planned("Sword", *steps, "action Buy cost 4 effects Sword").step({}) == ("Buy",)
    assert planned("Sword", "action Buy cost 4 effects Sword 0.9", *steps).step({}) == ("Mine",)


def test_a_measure_gives_a_cost_in_each_cycle():
    mind = planned("Wet", "action Lake cost Far effects Wet", "action Well cost 3 effects Wet")
    assert mind.network.defaults == (0, 1)
    for far, best in (9, "Well"), (2, "Lake"), (math.inf, "Well"), (-5, "Lake"):
        assert mind.step({"Far": far}) == (best,)
    assert mind.activation["Lake"] == 1  # a negative cost is 0
    mind.step({})
    assert mind.activation["Lake"] == pytest.approx(0.98)


def test_a_way_that_cannot_be_finished_is_not_begun():
    mind = planned(
        "Sword", "precondition Ore Anvil action Forge effects Sword", "action Mine effects Ore"
    )
    assert mind.step({}) == ()
    assert mind.step({"Anvil": 1}) == ("Mine",)


def test_several_goals_beat_one_but_weak_ones_do_not_outvote_a_strong_one():
    assert planned("A, B strength 0.1", "action One effects A", "action Both effects A B").step(
        {}
    ) == ("Both",)
    hobbies = [f"H{number}" for number in range(20)]
    goals = ",".join([*(f"{each} strength 0.5" for each in hobbies), "Safe strength 0.6"])
    mind = planned(goals, f"action Potter effects {' '.join(hobbies)}", "action Flee effects Safe")
    assert mind.step({}) == ("Flee",)


def test_a_hobby_does_not_beat_survival():
    network = ebnlang.load(ROOT / "tests/engine/hobby.ebn")
    assert [failure for _, failure in run_scenarios(network)] == [None]


DOOR = (
    "precondition Locked Fed action Sleep effects Rested using Body",
    "action Lock effects Locked using {}",
    "precondition Not Locked action Shop effects Fed using {}",
)


@pytest.mark.parametrize("resources", [("Body", "Body"), ("Hands", "Legs"), ("", "")])
def test_a_step_that_would_undo_what_another_needs_waits_whatever_resources_they_use(resources):
    mind = planned("Rested", DOOR[0], *map(str.format, DOOR[1:], resources))
    assert mind.step({}) == ("Shop",)
    why = mind.explain("Lock")
    assert (why.undoes, why.needed_by) == ("Not Locked", "Shop")
    assert "would undo Not Locked, which Shop still needs" in str(why)
    assert mind.step({"Fed": 1}) == ("Lock",)


def test_the_steps_that_lead_to_one_that_would_undo_wait_too():
    mind = planned(
        "Done",
        "precondition Burnt Crossed action Finish effects Done",
        "action Light effects Torch",
        "precondition Torch action Burn effects Burnt Not Bridge",
        "action Saddle effects Horse",
        "precondition Horse Bridge action Cross effects Crossed",
    )
    assert mind.step({"Bridge": 1}) == ("Saddle",)


def test_a_weaker_goal_waits_on_a_spare_resource_and_equals_take_turns():
    steps = (
        "precondition Wood action Burn effects Warm Not Wood using Legs",
        "precondition Wood action Carve effects Spear Not Wood using Hands",
    )
    assert planned("Warm strength 0.5, Spear", *steps).step({"Wood": 1}) == ("Carve",)
    assert planned("Warm, Spear", *steps).step({"Wood": 1}) == ("Burn",)


def test_a_step_that_fails_lets_the_other_steps_of_its_way_go_first():
    steps = "action Dig effects Bait", "action Carve effects Rod"
    mind = planned("Fed", "precondition Bait Rod action Fish effects Fed", *steps)
    assert mind.step({}) == ("Dig",)
    mind.report("Dig", worked=False)
    assert (mind.step({}), mind.step({"Rod": 1})) == (("Carve",), ("Dig",))


def test_steps_that_undo_nothing_run_at_once():
    steps = "action Walk effects There using Legs", "action Load effects Loaded using Hands"
    mind = planned("Hit", "precondition There Loaded action Fire effects Hit", *steps)
    assert mind.step({}) == ("Walk", "Load")


def test_a_step_under_way_is_not_dropped_for_one_that_serves_more_goals():
    """The table is at 0 and the forest at 10, and nothing says that one leads from the other."""
    mind = planned(
        "Sword, Axe",
        "precondition Wood AtTable action CraftSword effects Sword",
        "precondition Stone AtTable action CraftAxe effects Axe",
        "precondition Not AtTable action GoToTable effects AtTable",
        "action GetWood effects Wood",
        "action GetStone effects Stone",
    )
    place, stocked, ran = 0, False, []
    for _ in range(21):
        ran += mind.step({"Wood": stocked, "Stone": stocked, "AtTable": place == 0})
        place += -1 if ran[-1] == "GoToTable" else 1
        stocked |= place == 10
    assert ran == ["GetWood"] * 10 + ["GoToTable"] * 10 + ["CraftSword"]


def test_a_step_is_not_dropped_for_an_equal_way_as_its_effect_comes_partly_true():
    ways = [
        (f"precondition At{x} action Eat{x} effects Fed", f"action GoTo{x} effects At{x}")
        for x in "AB"
    ]
    mind = planned("Fed", *ways[0], *ways[1])
    ran = [mind.step({"AtA": nearness})[0] for nearness in np.linspace(0, 1, 41)]
    assert [name for name, _ in groupby(ran)] == ["GoToA", "EatA"]
    assert 20 < ran.index("EatA") < 28


def test_truths_are_fuzzy():
    mind = planned("Fed", "precondition Food action Eat effects Fed", "action Cook effects Food")
    wanted = []
    for food, best in (0, "Cook"), (0.3, "Cook"), (0.7, "Eat"), (0.9, "Eat"), (1, "Eat"):
        assert mind.step({"Food": food}) == (best,)
        assert mind.explain("Eat").value == pytest.approx(0.98 * food)
        wanted.append(mind.activation["Cook"])
    assert wanted == sorted(set(wanted), reverse=True)
    assert wanted[-1] == 0


def test_a_module_that_harms_a_goal_is_inhibited_and_so_is_the_way_to_it():
    mind = planned(
        "Rich strength 0.6, Honest context Watched",
        "precondition AtBank action Rob effects Rich Not Honest",
        "action GoToBank effects AtBank",
        "action Work cost 9 effects Rich",
    )
    assert mind.step({}) == ("GoToBank",)
    assert mind.step({"Watched": 1}) == mind.step({"Watched": 1, "AtBank": 1}) == ("Work",)
    assert mind.activation["Rob"] == pytest.approx(0.6 * 0.98 - 0.9)
    assert "the goal Honest inhibits it" in str(mind.explain("Rob"))


CIRCLE = (
    "precondition Bait action Fish effects Fed Not Bait",
    "action Dig effects Bait",
    "action Buy cost 7 effects Fed",
)


def test_a_circle_loses_to_the_next_best_way_and_is_forgiven_in_time():
    mind, ran = planned("Fed", *CIRCLE), [""]
    for _ in range(3000):  # digging works, and no fish ever bites
        ran += mind.step({"Bait": ran[-1] == "Dig"})
    first = ran.index("Buy")
    assert 3 < first < 12
    assert "Dig" in ran[first:]
    assert ran.count("Buy") > 2900


@pytest.mark.parametrize("sign", ["the context falls", "the condition holds", "it is reported"])
def test_a_goal_that_is_met_again_and_again_is_no_circle(sign):
    mind = planned("Fed context Hungry", *CIRCLE)
    for _ in range(20):
        assert mind.step({"Hungry": 0.9}) == ("Dig",)
        assert mind.step({"Hungry": 0.9, "Bait": 1}) == ("Fish",)
        if sign == "it is reported":
            mind.report("Fish", worked=True)
        else:
            mind.step({"Hungry": 0.2} if "context" in sign else {"Hungry": 0.9, "Fed": 1})


@pytest.mark.parametrize(("cost", "cycles"), [(10, 300), (20, 200), (40, 160), (100, 600)])
def test_a_slow_way_out_of_a_circle_is_given_the_time_to_finish(cost, cycles):
    mind = planned(
        "Out context Day",
        "precondition P Q action Leave effects Out",
        "action MakeP effects P Not Q",
        "action MakeQ effects Q Not P",
        f"action Climb cost {cost} effects Out",
    )
    ran = [""]
    for cycle in range(2000):  # the dips in importance are no relief
        truths = {"P": ran[-1] == "MakeP", "Q": ran[-1] == "MakeQ", "Day": 1 if cycle % 30 else 0.6}
        ran += mind.step(truths)
    assert max(len([*run]) for name, run in groupby(ran) if name == "Climb") >= cycles


def test_a_report_of_success_is_no_progress_while_the_goal_is_seen_to_be_unmet():
    mind, ran = planned("Fed context Not Fed", *CIRCLE), [""]
    for _ in range(20):
        ran += mind.step({"Bait": ran[-1] == "Dig"})
        mind.report(ran[-1], worked=True)
    assert ran[-1] == "Buy"


def test_it_does_not_turn_back_one_step_short_of_what_will_last():
    walks = [(a, b) for a in range(5) for b in range(5) if abs(a - b) == 1]
    steps = (
        f"precondition In{a} action To{a}{b} effects In{b} Seen{b} Not In{a}" for a, b in walks
    )
    mind = planned("Done", "precondition Seen0 Seen4 action Finish effects Done", *steps)
    path = [2]
    for _ in range(6):
        [walk] = mind.step({f"In{path[-1]}": 1, "Seen0": 0 in path, "Seen4": 4 in path})
        path.append(int(walk[-1]))
    assert path == [2, 1, 0, 1, 2, 3, 4]


def test_of_equal_steps_the_nearest_to_the_goal_goes_first():
    steps = *chain("Far", 3), *chain("Near", 2)
    mind = planned("Done", "precondition Far Near action Finish effects Done", *steps)
    assert mind.step({}) == ("Near2",)


def test_a_way_through_a_step_that_lacks_its_resource_is_no_way():
    mind = ebnlang.Mind(
        ebnlang.loads(f"""
        Resource name Body endResource Resource name Mana amount ManaLeft endResource
        Goal condition Slain endGoal
        Module precondition Aimed action Cast effects Slain using Body Mana 5 endModule
        Module action Aim effects Aimed using Body endModule
        Module action Stab cost 10 effects Slain using Body endModule {PLANNED}""")
    )
    assert (mind.step({"ManaLeft": 5}), mind.step({"ManaLeft": 4})) == (("Aim",), ("Stab",))
    assert "it leads to Cast, which also needs Mana" in str(mind.explain("Aim"))


def test_an_interruption_is_no_circle():
    mind = planned("Fed strength 0.5, Safe context Danger", *CIRCLE, "action Flee effects Safe")
    for _ in range(20):
        assert (mind.step({}), mind.step({"Danger": 1})) == (("Dig",), ("Flee",))


def test_a_loop_of_steps_that_cost_nothing_settles_and_is_explained():
    rooms = range(30)
    walks = [(a, b) for a in rooms for b in rooms if abs(a - b) == 1]
    mind = planned(
        "In0", *(f"precondition In{a} action Walk{a}_{b} cost 0 effects In{b}" for a, b in walks)
    )
    assert mind.step({"In29": 1}) == ("Walk29_28",)
    assert mind.explain("Walk29_28").shares[0].chain == tuple(
        f"Walk{n}_{n - 1}" for n in range(28, 0, -1)
    )


def test_only_loops_are_swept_again_whatever_the_order_of_declaration():
    loop = "precondition G_3 action Out effects X", "precondition X action Back effects G_3"
    links = links_of(planned("G", *chain("G", 5), *loop).network)
    found = [(sorted(names) if loops else names, loops) for names, loops in stretches(links)]
    assert found == [(["G5", "G4"], False), (["Back", "Out"], True), (["G3", "G2", "G1"], False)]


@pytest.mark.parametrize(
    ("world", "most"),
    [
        (World(), 1.1),
        (World(goals=True), 1.2),
        (World(limbs=True), 1.1),
        (World(ramps=True), 1.3),
        (World(noise=True), 1.2),
        (World(mishaps=True), 2.2),
    ],
)
def test_it_finishes_crafting_tasks_near_their_cheapest_plans(world, most):
    costs = [play(task, world=world) for task in islice(tasks("crafting", 2000), 20)]
    assert None not in costs
    assert fmean(costs) <= most
