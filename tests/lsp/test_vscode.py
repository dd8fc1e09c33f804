"""The VS Code extension's files agree with grammar/ebn.lark and with each other."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest

from ebnlang.source.bundled import bundled_networks
from ebnlang.source.limits import Budget
from ebnlang.source.span import Source
from ebnlang.syntax.fields import SPECS, Kind
from ebnlang.syntax.front_ends import FRONT_ENDS
from ebnlang.syntax.grammar import keywords, terminal_pattern
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.parser import parse_tokens

FOLDER = Path(__file__).parents[2] / "editors" / "vscode"
AWKWARD = """IMPORT: figure-2-1 // Module
Import “a#b.ebn” Module name "Goal" effect Größe2 0,6 endModules +.5e-1 𠮷 endmodule # "
Parameters name Arbitration value priority name Inertia value: 1. endParameters
Module action Go cost Far endModule Override Module name Go COST 2 endModule
Module priority -1 cost 2 action cost endModule Module name action cost effects A cost: 2 endModule
Module name effects cost 0.5 action Go precondition A cost B endModule"""
SCOPES = {
    "WORD": ("variable", "string.quoted", "constant.language"),
    "NUMBER": "constant.numeric",
    "PATH": "string.quoted",
    "BUNDLED": "string.unquoted",
}


def read(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


RULES = read("ebn.tmLanguage.json")["patterns"]


def highlighted(line):
    """As TextMate does it: the earliest match wins, and of those the first rule."""
    scopes, done = {}, 0
    while found := [(m, r) for r in RULES if (m := re.compile(r["match"]).search(line, done))]:
        match, rule = min(found, key=lambda pair: pair[0].start())
        for group, scope in rule.get("captures", {"0": rule}).items():
            if match[int(group)]:
                scopes[match.span(int(group))] = scope["name"]
        done = match.end()
    return scopes


def test_the_keywords_are_the_grammars_and_no_others():
    words = set()
    for rule in RULES:
        if rule["match"].startswith("(?i)"):
            words.update(re.findall(r"[a-z]{2,}", re.sub(r"\\.", " ", rule["match"].lower())))
    soft = keywords(reserved=False)
    assert words - {"end"} <= keywords().keys() | soft.keys()
    for word in keywords():
        assert highlighted(word)[0, len(word)].startswith("keyword"), word
    for word in soft:
        assert highlighted(f"{word}:")[0, len(word)].startswith("keyword"), word
        assert highlighted(f"effects A {word}")[10, 10 + len(word)].startswith("variable"), word


def test_the_fields_are_those_of_the_table():
    for spec in SPECS:
        for word in filter(None, (spec.keyword, spec.synonym)):
            assert highlighted(f"{word}:")[0, len(word)] == "keyword.other.field.ebn", word


def test_a_number_is_the_grammars():
    [rule] = [rule for rule in RULES if rule.get("name") == "constant.numeric.ebn"]
    digits = rule["match"].removesuffix(r"(?!\w)")
    assert terminal_pattern("NUMBER").startswith(f"(?>{digits})")


@pytest.mark.parametrize("name", ["awkward", "veteran", "senses", "figure-2-1"])
def test_highlighting_cuts_text_as_the_scanner_does(name):
    text = AWKWARD if name == "awkward" else bundled_networks()[name].read_text(encoding="utf-8")
    for line in text.splitlines():
        scanned, scopes = scan(Source(name, line), Budget()), highlighted(line)
        parse_tokens(scanned)  # which finds the soft keywords that have no colon
        tokens = [token for block in scanned.blocks for token in block]
        expected = {(t.start, t.end): SCOPES.get(t.type, "keyword") for t in tokens}
        expected |= {(each.start, each.end): "comment" for each in scanned.comments}
        assert scopes.keys() == expected.keys(), line
        assert all(scopes[place].startswith(expected[place]) for place in scopes), line


def test_every_block_is_indented():
    rules = read("language-configuration.json")["indentationRules"]
    opens, closes = (rules[f"{way}creaseIndentPattern"]["pattern"] for way in ("in", "de"))
    for kind in Kind:
        assert re.match(opens, kind)
        assert re.match(closes, f"  end{kind}")
        assert not re.match(opens, f"{kind} end{kind}")


def test_the_manifest_packs_the_files_that_it_names():
    manifest = read("package.json")
    parts = manifest["contributes"]
    named = [manifest["main"], *(grammar["path"] for grammar in parts["grammars"])]
    for name in [*named, parts["languages"][0]["configuration"]]:
        assert (FOLDER / name).is_file()
        assert name.removeprefix("./") in manifest["files"]
    assert [each["extensions"][0] for each in parts["languages"]] == list(FRONT_ENDS)
    assert manifest["version"] == version("ebnlang")
