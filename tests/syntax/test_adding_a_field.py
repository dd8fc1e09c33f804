"""Adds a field `heft` to a copy of the package, as docs/architecture.md says to, and uses it.

The fourth file, the TextMate grammar, is not read here.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ebnlang.link.json_form import VERSION

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
# In each file: what to put, and before what.
EDITS = {
    "grammar/ebn.lark": [
        ("| HEFT number? -> field\n", "| PRIORITY number?"),
        ('HEFT.-1: "heft"i\n', "NUMBER.1:"),
    ],
    "ebnlang/syntax/fields.py": [
        (
            'HEFT = FieldSpec(Kind.MODULE, "heft", Shape.NUMBER, range=Range("a heft", 0, 9), '
            f"default=2.0, since={VERSION + 1})\n",
            "PRIORITY = ",
        )
    ],
    "ebnlang/link/network.py": [
        ("heft: float = field(default=2.0, kw_only=True)\n    ", "priority: float")
    ],
}
PROGRAM = """
import json, pickle, sys
import ebnlang
from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.linker import link
from ebnlang.lint.vocabulary import NO_NAMES
from ebnlang.lsp.completion import completions
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import format_source

def facts(text):
    linked = link(source := Source("a.ebn", text), None, None)
    found = {"errors": [each.message for each in linked.diagnostics]}
    found["offers"] = [each.text for each in completions([linked], NO_NAMES, len(text))[1]]
    if network := linked.network:
        assert from_json(to_json(network)) == network == pickle.loads(pickle.dumps(network))
        found |= {"form": to_json(network), "heft": network.modules[0].heft}
        found["formatted"] = " ".join(format_source(source).split())
    return found

texts, old = json.load(sys.stdin), pickle.load(open(sys.argv[1], "rb"))
print(json.dumps({"old": [m.heft for m in old.modules]} | {text: facts(text) for text in texts}))
"""
SOUND = {
    "Module action Lift heft 5 endModule": 5,
    "Module HEFT: 5 action Lift endModule": 5,
    "Module action Lift effects Up heft: 5 endModule": 5,
    "Module action Lift effects Up heft 0.5 endModule": 2,
    "Module precondition Ready heft action heft endModule": 2,
    "Module action Lift endModule Override Module name Lift heft 3 endModule": 3,
    "Module action Lift heft 5 endModule Override Module name Lift heft endModule": 2,
}
UNSOUND = {
    "Module action Lift heft 10 endModule": "a heft must be between 0 and 9, but this is 10",
    "Module action Lift heft 1 heft 2 endModule": "this Module has `heft` twice",
    'Module action Lift "heft" 1 endModule': "a Module has no field",
    "Goal condition Up heft: 1 endGoal": "a Goal has no field `heft`",
}
BEGUN = {"Module action Lift ": "heft", "Module effects Up ": "heft:"}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for folder in "ebnlang", "grammar", "specs", "stdlib":
        shutil.copytree(ROOT / folder, copy / folder)
    for name, edits in EDITS.items():
        text = (copy / name).read_text(encoding="utf-8")
        for added, before in edits:
            assert text.count(before) == 1
            text = text.replace(before, added + before)
        (copy / name).write_text(text, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, SAMPLES / "network-1.pickle"],
        input=json.dumps([*SOUND, *UNSOUND, *BEGUN]).encode(),
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy)},
    )
    return json.loads(printed)


def test_it_is_a_keyword_only_where_no_name_could_stand_or_before_a_colon(found):
    assert {text: found[text]["heft"] for text in SOUND} == SOUND
    [module] = found["Module precondition Ready heft action heft endModule"]["form"]["modules"]
    assert (module["precondition"], module["action"]) == (["Ready", "heft"], "heft")


def test_its_mistakes_have_their_messages(found):
    for text, words in UNSOUND.items():
        assert [words in message for message in found[text]["errors"]] == [True], found[text]


def test_the_formatter_keeps_its_colon_only_where_it_is_needed(found):
    for text in SOUND:
        assert found[text]["formatted"] == text.replace("HEFT:", "heft")


def test_completion_offers_it_with_any_colon_that_it_needs(found):
    for text, word in BEGUN.items():
        assert [offer for offer in found[text]["offers"] if "heft" in offer] == [word]


def test_only_a_network_that_uses_it_has_a_new_json_form(found):
    for text, heft in SOUND.items():
        form = found[text]["form"]
        expected = (1, None) if heft == 2 else (VERSION + 1, heft)
        assert (form["version"], form["modules"][0].get("heft")) == expected


def test_an_old_pickle_gets_its_default(found):
    assert found["old"] == [2, 2, 2, 2]
