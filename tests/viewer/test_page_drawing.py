import pytest

import ebnlang
from ebnlang.viewer.page_drawing import MOST_LINKS_KEPT, drawing_of


def places(drawing):
    return {each["name"]: each["place"] for each in drawing["goals"] + drawing["modules"]}


def test_a_module_stands_after_the_surest_chain_to_it():
    network = ebnlang.loads("""
        Goal condition Fed endGoal Goal condition Warm endGoal Goal condition Happy endGoal
        Module precondition Food action Eat effects Fed Happy 0.5 endModule
        Module action Cook effects Food Fed 0.1 endModule
        Module action Snack effects Fed 0.5 endModule
        Module action Huddle effects Warm endModule
        Module action Fidget effects Warm 0 endModule""")
    assert places(drawing_of(network)) == {
        "Fed": (0, 0),
        "Eat": (0, 1),
        "Cook": (0, 2),
        "Snack": (1, 1),
        "Happy": (2, 0),
        "Warm": (3, 0),
        "Huddle": (3, 1),
        "Fidget": (4, 1),
    }


@pytest.mark.parametrize("name", ["raider", "champion", "dartagnan", "figure-2-1"])
def test_no_two_nodes_share_a_place(name):
    drawing = drawing_of(ebnlang.load(name))
    taken = [each["place"] for each in drawing["goals"] + drawing["modules"]]
    assert len(set(taken)) == len(taken)


def test_a_crowded_network_keeps_the_links_of_its_outline():
    text = "Goal condition P endGoal For n in 1 to 50 {} endFor"
    network = ebnlang.loads(text.format("Module precondition P action A(n) effects P endModule"))
    assert len(network.modules) ** 2 > MOST_LINKS_KEPT
    assert sorted(drawing_of(network)["links"]) == [(-1, n, "predecessor", "P") for n in range(50)]


def test_a_reload_that_changes_only_numbers_moves_nothing():
    text = """Goal condition Fed endGoal Module precondition Food action Eat effects Fed endModule
        Module action Cook effects Food Fed {} endModule"""
    before, edited = (ebnlang.loads(text.format(sureness)) for sureness in (0.1, 1))
    assert places(drawing_of(edited, [before])) == places(drawing_of(before))
    assert places(drawing_of(edited)) != places(drawing_of(before))
