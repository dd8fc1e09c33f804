"""A For means what its blocks would mean if they were written out."""

import pytest

from ebnlang import CompileError, load, loads
from ebnlang.link.json_form import from_json, to_json
from ebnlang.source import limits
from ebnlang.source.span import Source
from ebnlang.syntax import parser
from ebnlang.syntax.formatter import format_source
from tests.link.texts import NUMBERS

GOAL = "Goal condition Won endGoal "


@pytest.mark.parametrize(
    ("loop", "written_out"),
    [
        (
            "For ore in Coal Iron Module precondition Know(ORE) action Mine(ore) endModule endFor",
            "Module precondition Know(Coal) action Mine(Coal) endModule "
            "Module precondition Know(Iron) action Mine(Iron) endModule",
        ),
        (
            "For n in -1 to 0 2.50 Module action Go(n) priority n endModule endFor",
            "Module action Go(-1) priority -1 endModule Module action Go(0) endModule "
            "Module action Go(2.50) priority 2.5 endModule",
        ),
        (
            "For(verb,p)in (Chop,0.5) Module action verb effects verb(p) p endModule endFor",
            "Module action Chop effects Chop(0.5) 0.5 endModule",
        ),
        (
            "For (planks, cost) in (2, 3) Module precondition Planks >= planks action Make "
            "cost cost effects Planks -= planks endModule endFor",
            "Module precondition Planks >= 2 action Make cost 3 effects Planks -= 2 endModule",
        ),
        (
            "For a in 1 to 2 For b in a to 2 Module action Pair(a,b) endModule endFor endFor",
            "Module action Pair(1, 1) endModule Module action Pair(1, 2) endModule "
            "Module action Pair(2, 2) endModule",
        ),
        (
            'For way in "to" Room(Set) For at in At(way) Module action at endModule endFor endFor',
            "Module action At(to) endModule Module action At(Room(Set)) endModule",
        ),
        (
            "For n in 1 to 3 Module action Go(n) endModule endFor "
            "For n in 1 2 Override Module name Go(n) cooldown n endModule endFor "
            "For n in 2 Remove Module Go(n) endFor",
            "Module action Go(1) cooldown 1 endModule Module action Go(3) endModule",
        ),
    ],
)
def test_it_is_its_blocks_once_for_each_value(loop, written_out):
    network = loads(GOAL + loop)
    assert network == loads(GOAL + written_out)
    assert loads(format_source(Source("", GOAL + loop))) == network


def test_what_one_block_makes_is_a_family_in_the_stored_form_too():
    twice = "".join(f"For x in {x} Module action x endModule endFor " for x in ("A B", "C"))
    network = from_json(to_json(loads(f"{GOAL} {twice} Module action D endModule")))
    assert [module.family for module in network.modules] == ["x", "x", "x#2", None]


def test_a_term_is_the_same_name_as_in_a_bdi_file(tmp_path):
    (tmp_path / "a.bdi").write_text(
        "identity(a). des(a, Has(Coal, 2)). act(a, Dig(Pit)) causes bel(a, Has(Coal,2)) if "
        "bel(a, Day). act(a, Dig(Pit)) causes bel(a, Has(Coal,2)) if bel(a, Lamp)."
    )
    (tmp_path / "b.ebn").write_text(
        'Import "a.bdi" Remove Module Dig(Pit)#2 Module action B effects Has( Coal,\n2 ) endModule'
    )
    dig, buy = load(tmp_path / "b.ebn").modules
    assert (dig.name, dig.effects) == ("Dig(Pit)", buy.effects)


def test_the_layout_indents_a_for_and_keeps_its_variables():
    messy = NUMBERS.replace("For ", "for ").replace(", ", ",").replace(" >= ", ">=")
    messy = "\n".join(line.strip() for line in messy.splitlines())
    assert format_source(Source("", messy)) == NUMBERS


def test_a_long_list_of_values_wraps():
    text = f"For n in {' '.join(f'Name{n}' for n in range(30))} Module action n endModule endFor"
    lines = format_source(Source("", text)).splitlines()
    assert max(map(len, lines)) <= 100
    assert lines[1].startswith("    Name")


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (limits.MODULES, "For a in 1 to 20001 Module action Go(a) endModule endFor"),
        (limits.MODULES, "For a in 1 to 1e300 Module action Go(a) endModule endFor"),
        (limits.MODULES, "For a in 1 to 200 For b in 1 to 200 Module endModule endFor endFor"),
        (limits.GOALS, "For a in 1 to 257 Goal condition Won(a) endGoal endFor"),
        (limits.LITERALS, f"For a in 1 to 2001 Module effects {'P ' * 100} endModule endFor"),
        (limits.WORDS, f"For a in 1 to 20000 Scenario given {'P 1 ' * 40} endScenario endFor"),
        (limits.FOR_ROUNDS, "For a in 1 to 999 For b in 1 to 999 endFor endFor"),
        (limits.FOR_DEPTH, "".join(f"For v{n} in 1 " for n in range(17))),
        (
            limits.SOURCE_BYTES,
            f"For a in {'A' * 900} For b in 1 to 9999 Module action F(a) endModule endFor endFor",
        ),
    ],
)
def test_one_past_a_limit_is_refused_before_any_block_is_parsed(limit, text, monkeypatch):
    monkeypatch.delattr(parser, "_parse_block")
    with pytest.raises(CompileError) as refusal:
        loads(text)
    assert [found.message for found in refusal.value.diagnostics] == [limit.refusal]


def test_one_may_reach_a_limit():
    text = "For a in 1 to 256 Goal condition G(a) endGoal endFor Module action X endModule"
    assert len(loads(text).goals) == 256


def test_a_term_cannot_grow_without_end():
    loops = "".join(f"For v{n + 1} in F(v{n}, v{n}, v{n}, v{n}) " for n in range(15))
    with pytest.raises(CompileError, match="1,000 characters in a term"):
        loads(f"For v0 in A {loops} Module action v15 endModule {'endFor ' * 16}")


def test_changes_count_as_the_effects_that_follow_from_them():
    text = (
        "For n in 1 to 450 Module precondition Wood >= n action Go(n) effects Wood += 1 endModule"
    )
    with pytest.raises(CompileError, match="200,000 literals"):
        loads(f"{GOAL} {text} endFor")
