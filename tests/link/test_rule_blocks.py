"""`Rule` blocks: what they hold, what is refused, and that the word is still a name."""

import pickle
from pathlib import Path

import pytest

import ebnlang
from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.network import Literal
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import format_source

SAMPLE = Path(__file__).parents[1] / "samples" / "rules-2.ebn"
BASE = SAMPLE.read_text().split("Rule")[0]


def test_what_a_rule_holds():
    first, second = ebnlang.load(SAMPLE).rules
    assert first.when == ((Literal("Danger"), Literal("Cornered", True)),)
    assert (first.selected, first.passed_over, first.within) == (("Flee",), ("Rest",), 3)
    assert second.when == ((Literal("Dying"),), (Literal("Health < 2"),))
    assert (second.within, [sensor.name for sensor in second.sensors]) == (1, ["Dying"])


def test_a_rule_changes_nothing_in_the_network():
    assert ebnlang.load(SAMPLE).without_tests() == ebnlang.loads(BASE)


def test_rules_are_stored_and_not_inherited():
    network = ebnlang.load(SAMPLE)
    assert ebnlang.load(SAMPLE.with_suffix(".ebnc")) == network
    assert pickle.loads(pickle.dumps(network)).rules == network.rules
    assert ebnlang.loads(f'Import "{SAMPLE}"').rules == ()


def test_a_stored_rule_is_checked():
    form = to_json(ebnlang.load(SAMPLE))
    form["rules"][0]["expect"] = ["Fly"]
    with pytest.raises(UserError, match="Fly"):
        from_json(form)


def test_a_for_makes_rules():
    text = "For n in 2 to 3 Rule name Waits(n) when Health < n expect Rest within n endRule endFor"
    rules = ebnlang.loads(BASE + text).rules
    assert [(rule.name, rule.within) for rule in rules] == [("Waits(2)", 2), ("Waits(3)", 3)]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("name R when Danger", "has no `expect`"),
        ("name R when Dangr expect Flee", "Danger"),
        ("name R when Danger expect Fly", "Fly"),
        ("name R when Health expect Flee", "is a measure"),
        ("name R when Danger > 1 expect Flee", "only a measure"),
        ("name R when Danger expect Flee within 0", "within"),
        ("name R when Danger expect Flee within 2.5", "within"),
        ("name R when Danger expect Flee within 1001", "within"),
        ("name R when Danger expect Flee Not Flee", "Flee"),
        ("name R when Danger expect Flee endRule Rule name r when Danger expect Rest", "twice"),
    ],
)
def test_mistakes(rule, words):
    with pytest.raises(ebnlang.CompileError) as caught:
        ebnlang.loads(f"{BASE}Rule {rule} endRule")
    (found,) = caught.value.diagnostics
    assert words in f"{found.message} {found.hint}"


def test_its_words_are_still_names():
    text = """
        Goal condition within endGoal
        Module precondition
          Rule
          name Rule action endRule effects within endModule
        Rule name within when Rule expect Rule within 2 endRule
    """
    network = ebnlang.loads(text)
    assert (network.modules[0].name, network.modules[0].action) == ("Rule", "endRule")
    assert (network.rules[0].name, network.rules[0].within) == ("within", 2)
    assert ebnlang.loads(format_source(Source("", text))) == network
