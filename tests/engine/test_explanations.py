import math
from itertools import pairwise

import pytest
from hypothesis import given, settings

import ebnlang
from ebnlang.engine.explain.local_shares import LONGEST_CHAIN
from ebnlang.engine.explain.records import Edge, Origin, Verdict
from tests.engine.judge import Judge
from tests.engine.networks import chances, random_inputs, random_network, random_planned
from tests.engine.planned_judge import PlannedJudge

LUNCH = """
Resource name Hands amount 2 endResource
Goal condition Fed context Hungry endGoal
Module precondition HaveFood Awake action Eat effects Fed 0.9 using Hands 2 endModule
Module precondition HaveStove action Cook effects HaveFood 0.8 using Hands 2 endModule
Module action Fast effects Not Fed 0.5 endModule
Module action Juggle effects Fed 0.1 using Hands 3 endModule
Module action Hum endModule
"""
RIVALS = """
Resource name Legs endResource
Goal condition Safe endGoal
Module precondition CanWalk action Walk effects Safe using Legs endModule
Module precondition CanRun action Run effects Safe using Legs endModule
"""
WEAK = "Goal condition Rich endGoal Module precondition Able action Work effects Rich 0.2 endModule"
READY = {"Hungry": 1, "HaveFood": 1, "Awake": 1, "HaveStove": 1}


def mind_after(source, *cycles, **parameters):
    settings = " ".join(f"name {name} value {value}" for name, value in parameters.items())
    mind = ebnlang.Mind(ebnlang.loads(f"{source} Parameters {settings} endParameters"))
    for inputs in cycles:
        mind.step(inputs)
    return mind


@settings(max_examples=120)
@given(chances)
def test_each_share_names_a_link_that_carried_it_and_the_parts_sum(chance):
    network = random_network(chance)
    mind, judge = ebnlang.Mind(network), Judge(network)
    for _ in range(5):
        inputs = random_inputs(chance, network)
        selected = judge.step(inputs)
        mind.step(inputs)
        cycle = mind.explain()
        assert tuple(why.module for why in cycle.modules if why.selected) == selected
        for why in cycle.modules:
            parts = sum(share.term + share.carried for share in why.shares)
            assert parts == pytest.approx(judge.activation[why.module], abs=1e-8)
            assert why.rival is None or why.rival in selected
            for share in why.shares:
                terms = judge.terms[why.module, share.goal]
                strongest = max((abs(term) for _, term in terms), default=0)
                assert abs(share.term) == pytest.approx(strongest, abs=1e-8)
                if share.kind:
                    assert (share.source, pytest.approx(share.term, abs=1e-8)) in terms
    assert mind.explain(network.modules[-1].name) == cycle.modules[-1]
    assert "None" not in str(cycle)


@pytest.mark.parametrize("cycles", [15, 25, 60])
def test_what_inertia_has_all_but_lost_is_left_out(cycles):
    fading = [READY | {"Hungry": 0}] * cycles
    why = mind_after(LUNCH, READY, *fading).explain("Eat")
    assert why.activation > 0
    assert str(why).split("\n")[-2] == f"  Activation {'~0' if cycles < 30 else '0'}."


def test_a_chain_leads_back_to_the_goal():
    inputs = READY | {"HaveFood": 0}
    mind = mind_after(LUNCH, inputs, inputs, inputs, Transfer="identity")
    assert str(mind.explain("cook")) == (
        "Cook ran, with execution value 1.44 (threshold 0.6).\n"
        "  Activation 1.44:\n"
        "    Fed: 1.08 for bringing about HaveFood, which Eat needs (the goal -> Eat); "
        "0.36 carried by inertia\n"
        "  Executability 1: its weakest precondition is HaveStove, at 1."
    )


@pytest.mark.parametrize(
    ("module", "inputs", "verdict", "words"),
    [
        ("Eat", READY | {"Awake": 0}, Verdict.NOT_EXECUTABLE, "its precondition Awake is false"),
        ("Eat", READY | {"Awake": 0.5}, Verdict.BELOW_THRESHOLD, "0.45 is not above the thre"),
        ("Fast", READY, Verdict.NOT_WANTED, "the goal Fed inhibits it"),
        ("Hum", READY, Verdict.NOT_WANTED, "no goal gives it activation"),
        ("Juggle", READY, Verdict.LACKS_RESOURCE, "it needs 3 of Hands, and the supply is 2"),
    ],
)
def test_what_stopped_a_module(module, inputs, verdict, words):
    why = mind_after(LUNCH, inputs).explain(module)
    assert why.verdict is verdict
    assert words in str(why)


@pytest.mark.parametrize(
    ("edit", "walks", "loser", "edge", "words"),
    [
        ("", 0.9, "Walk", Edge.VALUE, "Run took Legs (execution value 1.5 against 1.35)"),
        ("", 1, "Run", Edge.ORDER, "Walk is declared first and took Legs"),
        ("Override Module name Run priority 1 endModule", 1, "Walk", Edge.PRIORITY, "Run has the"),
        (
            "Parameters name Commitment value 0.5 endParameters",
            0.9,
            "Run",
            Edge.COMMITMENT,
            "Walk is held by Commitment and took Legs (execution value 1.35 against 1.5)",
        ),
    ],
)
def test_which_rival_took_which_resource_and_by_what_right(edit, walks, loser, edge, words):
    why = mind_after(RIVALS + edit, {"CanWalk": 1}, {"CanWalk": walks, "CanRun": 1}).explain(loser)
    assert (why.verdict, why.resource, why.rival_edge) == (Verdict.BEATEN, "Legs", edge)
    assert words in str(why)


@pytest.mark.parametrize(("commitment", "winner"), [(0, "Run"), (0.1, "Walk")])
def test_a_reactive_tie_goes_by_priority_unless_one_is_held(commitment, winner):
    source = RIVALS + "Override Module name Run priority 1 endModule"
    mind = mind_after(source, {"CanWalk": 1}, Arbitration="reactive", Commitment=commitment)
    assert mind.step({"CanWalk": 1, "CanRun": 1}) == (winner,)


def test_waiting_behind_a_weaker_module_that_is_held():
    cycles = {"CanWalk": 1}, {"CanWalk": 0.02, "CanRun": 0.2}
    assert (
        "its execution value 0.3 is not above the threshold of Legs, 0.6, which Walk resets by "
        "running (it is weaker, at 0.03, but Commitment holds it)"
    ) in str(mind_after(RIVALS, *cycles, Commitment=0.1).explain("Run"))


def test_why_nothing_ran():
    assert mind_after(RIVALS).explain().summary == "Nothing ran: no cycle has run yet."
    assert "every module has a false precondition" in mind_after(RIVALS, {}).explain().summary
    assert mind_after(LUNCH, {}).explain().summary == "Nothing ran: no goal is relevant."
    assert mind_after(WEAK, {"Able": 1}).explain().summary == (
        "Nothing ran. Work came nearest, but its execution value 0.2 is not above its threshold, "
        "0.6."
    )


def test_a_stutter_is_named_and_its_cures_work():
    def runs(mind):
        return [bool(mind.step({"Able": 1})) for _ in range(12)]

    settling = [{"Able": 1}] * 20
    mind = mind_after(WEAK, *settling)
    assert sum(runs(mind)) == 3
    assert "It stutters, running one cycle in 4" in str(mind.explain("Work"))
    assert "Commitment above 0 cures that, as does a GlobalThreshold below 0.4" in str(
        mind.explain("Work")
    )
    for cure in {"Commitment": 0.01}, {"GlobalThreshold": 0.39}:
        mind = mind_after(WEAK, *settling, **cure)
        assert all(runs(mind))
        assert mind.explain("Work").period is None


def test_a_stutter_is_foreseen_at_the_first_cycle_that_is_missed():
    mind = mind_after(WEAK)
    while not mind.step({"Able": 1}):
        assert mind.explain("Work").period is None
    assert mind.step({"Able": 1}) == ()
    assert mind.explain("Work").period == 4


def test_a_module_whose_goal_has_gone_is_fading_and_not_stuttering():
    why = mind_after(LUNCH, READY, READY | {"Hungry": 0}).explain("Eat")
    assert (why.verdict, why.period) == (Verdict.BELOW_THRESHOLD, None)


def test_a_dip_in_an_input_is_no_stutter():
    cycles = {"CanWalk": 1}, {"CanWalk": 0.1}, {"CanWalk": 1}
    assert mind_after(RIVALS, *cycles).explain("Walk").period is None


def test_where_a_chain_ends():
    def origin(mind, module):
        return mind.explain(module).shares[0].origin

    assert origin(mind_after(LUNCH, {}), "Cook") is Origin.LEAK
    assert origin(mind_after(LUNCH, {"Hungry": 1}, {}), "Cook") is Origin.INERTIA
    steps = LONGEST_CHAIN + 2
    ladder = "Goal condition P0 endGoal " + " ".join(
        f"Module precondition P{n + 1} action M{n} effects P{n} endModule" for n in range(steps)
    )
    assert origin(mind_after(ladder, *[{}] * 20), f"M{steps - 1}") is Origin.FAR
    loop = """Goal condition G endGoal
        Module precondition A action First effects G 0.1 B endModule
        Module precondition B action Second effects A endModule"""
    assert origin(mind_after(loop, *[{}] * 20, Transfer="identity"), "First") is Origin.LOOP


def test_an_unknown_module_gets_the_nearest_name():
    with pytest.raises(ValueError, match="did you mean Cook"):
        mind_after(LUNCH, {}).explain("Cok")


def test_what_inertia_has_worn_down_to_dust_reads_as_zero():
    mind = ebnlang.Mind(ebnlang.load("veteran"))
    for cycle in range(50):
        mind.step({"IAmBeingShot": cycle == 0})
    assert mind.activation["Dodge"] > 0
    assert "Activation 0" in str(mind.explain("Dodge"))
    assert "e-1" not in str(mind.explain("Dodge"))


@settings(max_examples=120)
@given(chances)
def test_under_planned_each_chain_is_a_way_to_its_goal_and_the_shares_sum(chance):
    network = random_planned(chance)
    mind, judge = ebnlang.Mind(network), PlannedJudge(network)
    modules = {module.name: module for module in network.modules}
    for _ in range(5):
        inputs = random_inputs(chance, network)
        assert (selected := mind.step(inputs)) == judge.step(inputs)
        cycle = mind.explain()
        assert tuple(why.module for why in cycle.modules if why.selected) == selected
        for why in cycle.modules:
            assert sum(s.term + s.carried for s in why.shares) == pytest.approx(why.activation)
            assert why.rival is None or why.rival in selected
            assert why.verdict is not Verdict.WAITS or why.needed_by not in (None, why.module)
            for share, goal in zip(why.shares, network.goals, strict=True):
                assert share.term == pytest.approx(judge.shares[why.module, goal.name])
                if share.term > 0:
                    way = [why.module, *share.chain]
                    assert goal.condition in judge.effects[way[-1]]
                    for step, then in pairwise(way):
                        assert judge.effects[step].keys() & set(modules[then].preconditions)
                    assert (share.cost < math.inf) == (judge.lack(modules[why.module]) < math.inf)
        assert "None" not in str(cycle)


HUT = """
Resource name Body endResource
Goal condition Hut endGoal
Module precondition Planks Nails Site action Build cost 5 effects Hut Not Nails using Body endModule
Module precondition Wood action Saw cost 2 effects Planks using Body endModule
Module action Chop cost Far effects Wood 0.9 using Body endModule
Module action Buy cost 3 effects Nails using Body endModule
Module precondition Ore action Forge effects Nails using Body endModule
"""


def test_under_planned_a_share_has_the_chain_what_is_missing_and_the_cost():
    mind = mind_after(HUT, {"Site": 1, "Far": 4}, Spreading="planned")
    [share] = mind.explain("Chop").shares
    assert (share.literal, share.chain, share.cost) == ("Wood", ("Saw", "Build"), 14)
    assert share.missing == ("Wood", "Planks", "Nails")
    words = str(mind.explain("Chop"))
    assert "(the goal -> Build -> Saw)" in words
    assert "The way costs 14, and still lacks Wood, Planks and Nails." in words
    assert "The way cannot be started from here, and still lacks Ore," in str(mind.explain("Forge"))


def test_under_planned_a_tie_in_value_is_put_down_to_the_order_of_steps():
    why = mind_after(HUT, {"Site": 1}, Spreading="planned").explain("Buy")
    assert (why.rival, why.rival_edge) == ("Chop", Edge.SEQUENCE)
    assert why.value == pytest.approx(why.rival_value)


def test_under_planned_the_least_worth_is_not_shown_as_nothing():
    why = mind_after(HUT, {"Site": 1, "Nails": 1, "Far": 5000}, Spreading="planned").explain("Chop")
    assert str(why).startswith("Chop ran, with execution value 1e-44")


def test_under_planned_a_module_that_no_whole_way_needs_says_what_blocks_its_way():
    why = mind_after(HUT, {}, Spreading="planned").explain("Chop")
    assert why.verdict is Verdict.NOT_WANTED
    assert "it leads to Build, which also needs Site, and nothing can bring that about" in str(why)
    why = mind_after(HUT, {"Site": 1, "Wood": 1}, Spreading="planned").explain("Chop")
    assert "already holds (Wood)" in str(why)
