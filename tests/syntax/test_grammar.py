"""The grammar, the lexer and the table of fields agree."""

import dataclasses
import os

import pytest
from lark import Lark

from ebnlang.link import network
from ebnlang.source.bundled import bundled_folder, bundled_networks
from ebnlang.source.limits import Budget
from ebnlang.source.span import Source
from ebnlang.syntax.fields import FIELDS, PART_KINDS, SPECS, Kind, Shape
from ebnlang.syntax.grammar import CLOSERS, CONNECTIVES, OPENERS, keywords, soft_keywords
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.parser import parse
from tests.link.texts import EVERYTHING

RESERVED = """Import Override Extend Remove Module Goal Resource Sensor Mood Parameters Scenario
endModule endGoal endResource endSensor endMood endParameters endScenario name precondition
preconditions action effects effect using priority condition strength context amount input trueAt
falseAt when set value given after expect for Not And Or"""
AWKWARD = """IMPORT: figure-2-1 // Module
Import “a#b.ebn”\ufeff Module; name 'Goal', effect Größe2 0,6 endModules +.5e-1 𠮷 endmodule # "
Parameters name Arbitration value priority name Inertia value: 1. endParameters"""
SHAPES_THAT_TAKE = {
    "1": {Shape.NUMBER, Shape.NUMBER_OR_NAME, Shape.FLAG},
    "1 0.5 2 0.7": {Shape.POINTS},
    "Not A": {Shape.LITERAL, Shape.CONJUNCTION, Shape.CONDITION},
    "A And B": {Shape.CONJUNCTION, Shape.CONDITION},
    "A Or B": {Shape.CONDITION},
    "A 1 B 2": {Shape.NAME_NUMBERS, Shape.LITERAL_NUMBERS},
    "Not A 1": {Shape.LITERAL_NUMBERS},
    "A": {Shape.NAME, Shape.NUMBER_OR_NAME, Shape.LITERAL, Shape.CONJUNCTION, Shape.CONDITION},
}
BEFORE = {"value": "name A", "for": "expect A"}


def parses(spec, kind, held):
    before = BEFORE.get(spec.keyword, "")
    after = "value 1" if (kind, spec.keyword) == (Kind.PARAMETERS, "name") else ""
    return not parse(Source("", f"{kind} {before} {spec.keyword}: {held} {after} end{kind}")).broken


def test_no_word_is_reserved_but_those_of_the_first_release():
    assert set(keywords()) == set(RESERVED.lower().split())


def test_the_keywords_are_the_tables_and_those_of_blocks():
    fields = {word.upper() for spec in SPECS for word in (spec.keyword, spec.synonym) if word}
    every = {word.upper() for word in keywords() | soft_keywords()}
    assert every == fields | OPENERS | CLOSERS | CONNECTIVES | {"IN", "TO", "ENDFOR"}


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: f"{spec.kind} {spec.keyword}")
def test_the_grammar_takes_what_the_table_says(spec):
    # In some lists of names with numbers, a number may be left out.
    may_default = spec.shape in (Shape.NAME_NUMBERS, Shape.LITERAL_NUMBERS)
    for held, shapes in SHAPES_THAT_TAKE.items():
        if not (may_default and held in ("A", "Not A")):
            assert parses(spec, spec.kind, held) == (spec.shape in shapes), held
    fitting = next(held for held, shapes in SHAPES_THAT_TAKE.items() if spec.shape in shapes)
    for other in (kind for kind in Kind if spec.keyword not in FIELDS[kind]):
        assert not parses(spec, other, fitting), other


@pytest.mark.parametrize("kind", PART_KINDS)
def test_a_part_has_an_attribute_for_each_field_and_no_other(kind):
    attributes = {each.name for each in dataclasses.fields(getattr(network, kind)) if each.compare}
    # A change, such as `Wood += 1`, is written among the effects.
    assert attributes - {"changes"} == {spec.stored_as for spec in FIELDS[kind].values()}


def test_larks_own_lexer_finds_the_same_tokens():
    grammar = (bundled_folder("grammar") / "ebn.lark").read_text(encoding="utf-8")
    lark = Lark(f"{grammar}\nfile: start*\n", start="file", parser="lalr")
    paths = [path for path in bundled_networks().values() if path.suffix == ".ebn"]
    # Lark's lexer cannot know that `within` ends a list only inside a Rule.
    texts = [path.read_text(encoding="utf-8").split("\nRule\n")[0] for path in paths]
    # The blocks of a For fit the grammar only once their variables are replaced.
    for text in AWKWARD, EVERYTHING, *(text for text in texts if "endFor" not in text):
        theirs = [
            (
                keywords()[t.lower()].upper() if t.lower() == "effect" else t.type,
                t.start_pos,
                t.end_pos,
            )
            for t in lark.parse(text).scan_values(lambda _: True)
        ]
        blocks = scan(Source("", text), Budget()).blocks
        assert [(t.type, t.start, t.end) for block in blocks for t in block] == theirs


def test_a_damaged_or_unusable_cache_of_the_parser_changes_nothing(ebn, tmp_path):
    def lint(cache):
        done = ebn("lint", "veteran", env=os.environ | {"EBN_CACHE": str(cache)})
        return done.returncode, done.stdout, done.stderr

    fresh = lint(tmp_path)
    [kept] = (tmp_path / "parsers").iterdir()
    assert (fresh[0], lint(tmp_path)) == (0, fresh)
    whole = kept.read_bytes()
    misread = whole.replace(b"endModule", b"endModulo")  # which still loads
    assert misread != whole
    kept.write_bytes(misread)
    assert lint(tmp_path) == fresh
    assert lint(kept) == fresh  # a file is in the folder's place
