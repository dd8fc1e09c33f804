"""The .bdi notation, the network that it gives, and what lint says of it."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebnlang
from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.linker import link
from ebnlang.lint.linter import check
from ebnlang.loading import read_source
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source

SAMPLE = Path(__file__).parents[1] / "samples" / "agent-1.bdi"


def linked(text):
    return link(Source("a.bdi", text), None, read_source)


def test_the_sample_opens():
    network = ebnlang.load(SAMPLE)
    assert set(network.beliefs) == {"At(Home)", "HasMoney"}
    assert [(m.name, m.action) for m in network.modules] == [
        ("Nap(Sofa)", "Nap"),
        ("Go(Shop)", "Go"),
        ("Buy(Food)", "Buy"),
        ("Go(Home)", "Go"),
        ("Eat", "Eat"),
    ]
    assert [
        (g.name, g.strength, [list(map(str, c)) for c in g.context]) for g in network.goals
    ] == [
        ("Fed", 0.8, [["Not Fed"]]),
        ("Nap(Sofa)", 0.3, [["Fed", "At(Home)"]]),
    ]
    assert [(str(e.literal), e.expectation) for e in network.modules[3].effects] == [
        ("At(Home)", 0.9),
        ("Not At(Shop)", 0.9),
    ]


def test_beliefs_survive_the_json_form():
    network = ebnlang.load(SAMPLE)
    form = json.loads(json.dumps(to_json(network)))
    assert from_json(form) == network
    with pytest.raises(UserError, match="there is no belief `Rich`"):
        from_json(form | {"beliefs": ["Rich"]})


@pytest.mark.parametrize(
    "denial",
    [
        *("not bel(a, P)", "NOT(bel(a, P))", "\\+ bel(a, P)", "bel(a, not P)", "bel(a, not(P))"),
        *("bel(a, -P)", "bel(a, ~P, t1)", "bel(A, ¬P, 3)", "not bel(a, not not P)"),
    ],
)
def test_every_negation_is_the_same(denial):
    assert str(linked(f"des(a, Note) if {denial}.").network.goals[0].context[0][0]) == "Not P"


@pytest.mark.parametrize(
    ("qualifiers", "strength"),
    [("", 1), (", T", 1), (", .5", 0.5), (", [0.5]", 0.5), (", t1, 0.5", 0.5), (", 3, [0.5]", 0.5)],
)
def test_time_and_priority_are_optional(qualifiers, strength):
    assert linked(f"des(a, X{qualifiers}).").network.goals[0].strength == strength


def test_priorities_above_one_keep_their_proportions():
    goals = linked("des(a, X, 10). des(a, Y, 5).").network.goals
    assert [goal.strength for goal in goals] == [1, 0.5]


def test_an_act_has_a_module_for_each_set_of_conditions():
    text = """des(a, P). act(a, X(1)) causes bel(a, P). act(a, x(1)) causes bel(a, Q).
        act(a, X(1)) causes bel(a, R) if bel(a, Q)."""
    first, second = linked(text).network.modules
    assert (first.name, len(first.effects), second.name) == ("X(1)", 2, "X(1)#2")
    assert first.uses == second.uses != ()


def test_a_standard_action_takes_its_part_of_the_body():
    uses = {m.name: {u.resource for u in m.uses} for m in ebnlang.load("duellist").modules}
    assert (uses["Dodge"], uses["ShootEnemy"]) == ({"Legs"}, {"Hands", "Head"})


def test_an_ebn_file_can_import_and_edit_an_agent():
    network = ebnlang.loads(
        f"""Import "{SAMPLE}" Override Goal condition "nap(sofa)" strength 0.1 endGoal
        Sensor name HasMoney input Coins trueAt 1 falseAt 0 endSensor"""
    )
    assert (network.goals[1].strength, network.beliefs) == (0.1, ("At(Home)",))


BOTH = "act(a, X) causes bel(a, P). act(a, Y) causes bel(a, -P).\n"
LOOP = (
    "act(a, X) causes bel(a, {0}P) if bel(a, {0}Q). act(a, Y) causes bel(a, {0}Q) if bel(a, {0}P)."
)


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("des(a, X)\ndes(a, Y).", "syntax", (1, 9), "no full stop"),
        ("des(a, X) iff bel(a, P).", "syntax", (1, 11), "expected `if` or `.`"),
        ("des(a, X(Y).", "syntax", (1, 12), "`)`"),
        ("des(a, X", "syntax", (1, 8), "the end of the file"),
        ("des(a, X).\n/* to do", "syntax", (2, 1), "never closed"),
        ("My agent\ndes(a, X).", "syntax", (1, 1), "cannot start with `My`"),
        ("des(a, \x1b).", "syntax", (1, 8), "U+001B"),
        ("des(a, Act).", "syntax", (1, 8), "reserved"),
        ("bel(a, P) if bel(a, Q).", "syntax", (1, 11), "cannot have conditions"),
        (f"des(a, X, {'9' * 400}).", "bad-number", (1, 1), "too large"),
        (f"des(a, {'f(' * 5000}x{')' * 5000}).", "too-large", (1, 9340), "in a term"),
        ("identity(a). des(a, X) if bel(b, P).", "other-agent", (1, 31), "not of `b`"),
        ("bel(a, P).\nbel(a, not p).", "contradiction", (2, 12), "starts by believing"),
        ("act(a, X) causes bel(a, P), bel(a, -P).", "contradiction", (1, 37), "causes both"),
        ("des(a, X) if bel(a, P), not bel(a, P).", "contradiction", (1, 36), "never hold"),
        (BOTH + "des(a, P).\ndes(a, -P).", "contradictory-desires", (3, 9), "at once"),
        ("des(a, X) if\n bel(a, Rich).", "never-believed", (2, 9), "believe `Rich`"),
        ("bel(a, P). des(a, X) if not bel(a, P).", "never-believed", (1, 36), "from the start"),
        ("des(a, P).\n" + LOOP.format(""), "unreachable-goal", (1, 8), "`X` -> `Y` -> `X`"),
        (
            "des(a, -P). bel(a, P). bel(a, Q).\n" + LOOP.format("-"),
            "unreachable-goal",
            (1, 9),
            "loop",
        ),
        ("des(a, X). bel(a, Rich).", "idle-belief", (1, 19), "mentions `Rich`"),
        ("bel(a, LowAmmo). des(a, X) if bel(a, lowammo).", "idle-belief", (1, 8), "sensed"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_mistake_is_reported_where_it_is(text, code, place, words):
    found = check(linked(text), STANDARD).diagnostics[0]
    assert (found.code, found.file, found.span.position) == (code, "a.bdi", place)
    assert words in found.message


@pytest.mark.parametrize(
    "text",
    [
        BOTH + "des(a, P) if bel(a, LowAmmo). des(a, -P) if not bel(a, LowAmmo).",
        BOTH + "des(a, P).\n/* allow: contradictory-desires */\ndes(a, -P).",
        "des(a, X).\nbel(a, Rich). % allow: idle-belief",
        "bel(a, P). des(a, P). act(a, X) causes bel(a, P).",
        "bel(a, Q). des(a, P).\n" + LOOP.format("") + " % allow: shuttling-modules",
    ],
)
def test_a_sound_agent_earns_nothing(text):
    assert list(map(str, check(linked(text), STANDARD).diagnostics)) == []


def test_each_broken_clause_gets_one_report():
    found = check(linked("des(a X).\ndes(a, Y).\nact(a, Z) bel(a, Y)."), STANDARD).diagnostics
    assert [each.line for each in found] == [1, 3]


def test_a_near_miss_of_a_standard_belief_is_named():
    (found,) = check(linked("des(a, Dodge) if bel(a, IAmBeingShot(OK))."), STANDARD).diagnostics
    assert found.replacement == "IAmBeingShot"


PIECES = [*'().,[]-%\n"é²', "des(a,", "act(a,", "bel(a,P)", "bel(a,", "P", "1", " if ", " causes "]


@given(st.lists(st.sampled_from(PIECES)), st.integers(0, 800), st.integers(0, 12))
def test_any_text_gives_a_sound_network_or_an_error(pieces, at, cut):
    sample = SAMPLE.read_text()
    for text in "".join(pieces), sample[:at] + "".join(pieces[:1]) + sample[at + cut :]:
        report = check(linked(text), STANDARD)
        if network := report.linked.network:
            assert from_json(to_json(network)) == network
        else:
            assert report.fails(strict=False)
