import codecs
import subprocess
import sys

import pytest

from ebnlang.source.bundled import bundled_networks
from ebnlang.source.decoding import decode, read_text
from ebnlang.source.errors import UserError

GOAL = "Goal condition Safe endGoal\r\n"
TEXTS = {
    "ASCII": GOAL,
    "one accent": f"# café\n{GOAL}",
    "an accent last": f"{GOAL}# café",
    "an accent far in": f"{GOAL * 20_000}# café\n",
    "a pair that is also UTF-8": f"# „Fuß“\n{GOAL}",
    "control characters": f"# \x1b[1mcafé\x1b[0m\n{GOAL * 3}",
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("end", ["", "\x1a"], ids=["plain", "DOS"])
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("kind", TEXTS)
def test_text_is_read_as_it_was_written(kind, encoding, end):
    assert decode((TEXTS[kind] + end).encode(encoding), "a.ebn") == TEXTS[kind]


def test_a_cut_in_the_last_character_costs_only_that():
    assert decode("# été".encode()[:-1], "a.ebn") == "# ét\ufffd"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)), "binary file"),
        (b"Goal\0\0\0 and a long tail of plain text", "binary file"),
        (b"# \x81\n" + GOAL.encode(), r"neither UTF-8 nor Windows-1252 \(at byte 2\)"),
        (codecs.BOM_UTF8 + b"# caf\xe9\n" + GOAL.encode(), "UTF-8 but is damaged"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(UserError, match=cause):
        decode(data, "a.ebn")


def test_bundled_files_are_plain_utf8():
    for path in bundled_networks().values():
        assert read_text(path) == decode(path.read_bytes(), path.name)


def test_a_bundled_network_is_linted_without_detection():
    call = [sys.executable, "-X", "importtime", "-m", "ebnlang", "lint", "veteran"]
    imported = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    assert "ebnlang.source.decoding" in imported and "chardet" not in imported
