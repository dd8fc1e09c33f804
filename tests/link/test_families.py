import random
from collections import defaultdict

import pytest

import ebnlang
from ebnlang.link.families import Families
from ebnlang.link.family_links import FamilyLinks
from ebnlang.link.graph import links_of
from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.summaries import of_terms

SLOTS = """
    Resource name Hands amount 9 endResource
    Goal condition Hurt endGoal
    For (slot, sure) in (1, 0.5) (2, 0.2) (3, 0.9) (4, 0.4)
      Module precondition Near(slot) action Attack(slot) effects Hurt sure
        using Hands slot endModule
      Module action Approach(slot) effects Near(slot) endModule
    endFor
"""


def compiled(network):
    return from_json(to_json(network))


def rows(network):
    return [
        (each.source.node.name, each.target.node.name, each.through, each.weight_text, each.size)
        for each in FamilyLinks(network)
    ]


def names(text):
    network = ebnlang.loads(text)
    found = [group.node.name for group in Families(network).modules]
    assert found == [group.node.name for group in Families(compiled(network)).modules]
    return found


def test_links_between_families_are_one_with_or_without_source():
    network = ebnlang.loads(SLOTS)
    assert rows(network) == [
        ("Hurt", "Attack(slot) x4", "Hurt", "0.2..0.9", 4),
        ("Attack(slot) x4", "Approach(slot) x4", "Near(slot)", "1", 4),
        ("Attack(slot) x4", "Hands", "", "1..4", 4),
    ]
    assert rows(compiled(network))[1][2] == "Near(1..4)"


@pytest.mark.parametrize(
    "edit",
    [
        "Extend Module name Attack(1) precondition Angry endModule",
        "Override Module name Attack(1) precondition Far(1) endModule",
        "Override Module name Attack(1) precondition Not Near(1) endModule",
        "Override Module name Attack(1) using endModule",
        "Extend Module name Attack(1) effects Ammo -= 1 endModule",
    ],
)
def test_a_member_of_another_shape_stands_apart(edit):
    assert names(SLOTS + edit) == ["Attack(1)", "Approach(slot) x4", "Attack(slot) x3"]


def test_members_that_are_edited_alike_are_a_group_of_their_own():
    edit = "For n in 3 4 Extend Module name Attack(n) precondition Angry endModule endFor"
    assert names(SLOTS + edit) == ["Attack(slot) x2", "Approach(slot) x4", "Attack(slot) [2] x2"]


def test_an_edited_argument_is_not_shown_as_the_variable():
    network = ebnlang.loads(SLOTS + "Override Module name Attack(2) precondition Near(4) endModule")
    assert rows(network)[1][2:] == ("Near(1|3..4)", "1", 4)


def test_a_variable_may_be_a_whole_name():
    assert names("""
        Goal condition Glad endGoal
        For (verb, need) in (Eat, Hungry) (Nap, Tired)
          Module precondition need action verb effects Glad endModule
        endFor
    """) == ["verb x2"]


@pytest.mark.parametrize(
    ("terms", "text"),
    [
        ("At(3) At(1) At(2) At(9)", "At(1..3|9)"),
        ("Go(A,1) Go(B,1)", "Go(A|B,1)"),
        ("Has(At(1,2)) Has(Axe) Fed", "Has(At(1,2)|Axe)|Fed"),
        ("A B C D E F", "A|B|C|3 more"),
    ],
)
def test_names_without_source(terms, text):
    assert of_terms(terms.split()) == text


def random_families(rng):
    def literals():
        atoms = rng.sample(["P", "Q", "R(n)", "S(n)", "T(1)", "T(n, n)", "M > n"], 3)
        return [rng.choice(["", "Not "]) + atom for atom in atoms]

    text = "Goal condition P endGoal For n in 1 2 Goal condition R(n) endGoal endFor"
    for number in range(5):
        values = " ".join(f"({n}, {rng.random():.2f})" for n in range(1, rng.randint(2, 5)))
        text += f"""
            For (n, p) in {values} Module precondition {" ".join(literals())} action A{number}(n)
            effects {" p ".join(literals())} M {rng.choice("+-")}= n p endModule endFor"""
    return ebnlang.loads(text)


@pytest.mark.parametrize("seed", range(25))
def test_family_links_count_and_bound_the_links_that_they_stand_for(seed):
    network = random_families(random.Random(seed))
    family_links = FamilyLinks(network)
    groups = [*family_links.families.goals, *family_links.families.modules]
    nodes = {(group.kind, each.name): group.node for group in groups for each in group.members}
    weights, merged = defaultdict(list), defaultdict(list)
    for link in links_of(network):
        weights[link.kind, nodes[link.source], nodes[link.target]].append(link.weight)
    for each in family_links:
        merged[each.kind, each.source.node, each.target.node] += [each]
    assert {key: (len(each), min(each), max(each)) for key, each in weights.items()} == {
        key: (
            sum(each.size for each in some),
            min(each.weights[0] for each in some),
            max(each.weights[1] for each in some),
        )
        for key, some in merged.items()
    }


@pytest.mark.parametrize("name", ["veteran", "figure-2-1"])
def test_with_no_family_the_links_come_one_by_one_in_their_own_order(name):
    network = ebnlang.load(name)
    assert [(each.link, each.through) for each in FamilyLinks(network)] == [
        (link._replace(literal=None), str(link.literal or "")) for link in links_of(network)
    ]


def test_links_that_number_modules_squared_are_not_made():
    network = ebnlang.loads("""
        Goal condition P endGoal
        For n in 1 to 20000 Module precondition P action M(n) effects P endModule endFor
    """)
    assert [row[-1] for row in rows(network)] == [20_000, 20_000 * 19_999]
