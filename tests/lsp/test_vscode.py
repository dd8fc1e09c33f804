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
from ebnlang.syntax.grammar import keywords, soft_keywords, terminal_pattern
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.loops import nest_loops
from ebnlang.syntax.parser import parse_blocks
from tests.lsp.samples import EVERY_FORM

FOLDER = Path(__file__).parents[2] / "editors" / "vscode"
AWKWARD = """IMPORT: figure-2-1 // Module
Import “a#b.ebn” Module name "Goal" effect Größe2 0,6 endModules +.5e-1 𠮷 endmodule # "
Parameters name Arbitration value priority name Inertia value: 1. endParameters
Module action Go cost Far endModule Override Module name Go COST 2 endModule
Module priority -1 cost 2 action cost endModule Module name action cost effects A cost: 2 endModule
Module name effects cost 0.5 action Go precondition A cost B endModule
Module precondition in to
  latch endFor through cooldown
  action  # not yet
    cooldown
  cooldown 3
  cost cost effects Wood+=1 Wood<=-2 cooldown: 4 endModule
Sensor name latch input through
  through 1 0.5
  latch trueAt 0 falseAt 9 endSensor
Goal condition Not in strength to context endFor endGoal Remove Goal Not endFor
Scenario name to given in 1 after 1 expect latch for 3 endScenario
FOR n IN in 1 TO 2
  5 to 6 Goal(1) "to" For(a,b)in (Goal,1)
  (to, 2) Remove Module Value(n, a,
    b) Remove Module in endfor endFor
Module name Go(Home)#2 action Module(Not(1),name) cost Set(1) precondition Set(2) endModule"""
SCOPES = {
    "WORD": ("variable", "string.quoted", "constant.language"),
    "ROW": "variable",
    "NUMBER": "constant.numeric",
    "PATH": "string.quoted",
    "BUNDLED": "string.unquoted",
}


def read(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


GRAMMAR = read("ebn.tmLanguage.json")


def rules_in(rule):
    for each in rule.get("patterns", ()):
        each = GRAMMAR["repository"][each["include"][1:]] if "include" in each else each
        yield from [each] if "match" in each or "begin" in each else rules_in(each)


def highlighted(text):
    """As TextMate does it: the earliest match wins, and of those the end, then the first rule."""
    scopes, opened, start = {}, [GRAMMAR], 0
    for line in text.split("\n"):
        done = 0
        while True:
            ways = [("end", opened[-1])] if opened[1:] else []
            ways += [("match" if "match" in r else "begin", r) for r in rules_in(opened[-1])]
            found = [(m, w, r) for w, r in ways if (m := re.compile(r[w]).search(line, done))]
            if not found:
                break
            match, way, rule = min(found, key=lambda each: each[0].start())
            whole = {"0": rule} if way == "match" else {}
            captures = rule.get("captures" if way == "match" else f"{way}Captures", whole)
            for group, scope in captures.items():
                if match[int(group)]:
                    scopes[tuple(start + end for end in match.span(int(group)))] = scope["name"]
            opened = {"begin": [*opened, rule], "end": opened[:-1]}.get(way, opened)
            done = match.end()
        start += len(line) + 1
    return scopes


def test_the_keywords_are_the_grammars_and_no_others():
    words = set()
    for pattern in re.findall(r'"\(\?i\).*', json.dumps(GRAMMAR, indent=0, ensure_ascii=False)):
        words.update(re.findall(r"[a-z]{2,}", re.sub(r"\\\\.", " ", pattern.lower())))
    soft = soft_keywords()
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
    digits = GRAMMAR["repository"]["number"]["match"].removesuffix(r"(?!\w)")
    assert terminal_pattern("NUMBER").startswith(f"(?>{digits})")


@pytest.mark.parametrize("name", ["awkward", "every form", "veteran", "senses", "figure-2-1"])
def test_highlighting_cuts_text_as_the_scanner_does(name):
    text = {"awkward": AWKWARD, "every form": EVERY_FORM}.get(name)
    text = text or bundled_networks()[name].read_text(encoding="utf-8")
    scanned, scopes = scan(Source(name, text), Budget()), highlighted(text)
    words = {t.start for block in scanned.blocks for t in block if t.type == "WORD"}
    # Parsing finds the soft keywords that have no colon.
    assert not parse_blocks(scanned, nest_loops(scanned, Budget())).broken
    expected = {(each.start, each.end): "comment" for each in scanned.comments}
    for token in (token for block in scanned.blocks for token in block):
        place = token.start, token.end
        if "(" in token.span.text and place not in scopes:
            parts = [each for each in scopes if token.start <= each[0] < token.end]
            assert len(parts) == len(re.findall(r"[^\s(),]+", token.span.text)), token.span.text
            expected |= dict.fromkeys(parts, ("entity.name", "variable", "constant.numeric"))
        else:
            is_variable = token.type == "NUMBER" and token.start in words
            expected[place] = "variable" if is_variable else SCOPES.get(token.type, "keyword")
    assert scopes.keys() == expected.keys()
    for (start, end), scope in scopes.items():
        assert scope.startswith(expected[start, end]), text[max(0, start - 30) : end]


def test_the_parts_of_a_term_have_their_own_colours():
    text = "effects Give(Goal, 1,5, At(x)) Not(A) Open(x\nusing"
    assert [(text[slice(*at)], scope.split(".")[1]) for at, scope in highlighted(text).items()] == [
        ("effects", "other"),
        *[("Give", "name"), ("Goal", "parameter"), ("1", "numeric"), ("5", "numeric")],
        *[("At", "name"), ("x", "parameter"), ("Not", "operator"), ("A", "other")],
        *[("Open", "name"), ("x", "parameter"), ("using", "other")],
    ]


def test_every_block_is_indented():
    rules = read("language-configuration.json")["indentationRules"]
    opens, closes = (rules[f"{way}creaseIndentPattern"]["pattern"] for way in ("in", "de"))
    for kind in Kind:
        assert re.match(opens, kind)
        assert re.match(closes, f"  end{kind}")
        assert not re.match(opens, f"{kind} end{kind}")
    for line in "For slot in 1 to 8", "  For (a, b) in (1, 2)":
        assert re.match(opens, line)
        assert not re.match(opens, f"{line} Remove Module A endFor")
    assert re.match(closes, "  endFor")
    assert not any(re.match(opens, line, re.IGNORECASE) for line in ("  for 10", "  Goal(1)"))


def test_the_manifest_packs_the_files_that_it_names():
    manifest = read("package.json")
    parts = manifest["contributes"]
    named = [manifest["main"], *(grammar["path"] for grammar in parts["grammars"])]
    for name in [*named, parts["languages"][0]["configuration"]]:
        assert (FOLDER / name).is_file()
        assert name.removeprefix("./") in manifest["files"]
    assert [each["extensions"][0] for each in parts["languages"]] == list(FRONT_ENDS)
    assert manifest["version"] == version("ebnlang")
