"""Files as people save them give the network of a clean file, or a message with the cause."""

import codecs
import re
import unicodedata

import pytest

from ebnlang import load, loads
from ebnlang.cli.commands.fmt import format_file
from ebnlang.link.json_form import to_json
from ebnlang.source.errors import UserError
from tests.link.texts import EVERYTHING

CODE = EVERYTHING.partition("\n\n")[2]
FORMS = {
    "crlf": EVERYTHING.replace("\n", "\r\n").encode(),
    "cr": EVERYTHING.replace("\n", "\r").encode(),
    "no final newline": EVERYTHING.rstrip().encode(),
    "one line": " ".join(CODE.split()).encode(),
    "a word a line": "\n".join(CODE.split()).encode(),
    "tabs": CODE.replace(" ", "\t").encode(),
    "no-break spaces": CODE.replace(" ", "\xa0").encode(),
    "utf-8 with a mark": EVERYTHING.encode("utf-8-sig"),
    "utf-16": EVERYTHING.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + EVERYTHING.encode("utf-16-be"),
    "windows-1252": EVERYTHING.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", EVERYTHING).encode(),
    "comments": CODE.replace("\n", " // endModule # it's\n").encode(),
    "curly quotes": EVERYTHING.replace('"Strength"', "“Strength”").encode("cp1252"),
    "twins": CODE.replace("precondition", "preconditions").replace("effects", "effect").encode(),
    "colons": re.sub(r"\b(name|effects|Module|value)\b", r"\1:", CODE).encode(),
    "commas and semicolons": CODE.replace(" ", ", ").replace("\n", ";\n").encode(),
    "decimal commas": CODE.replace(".", ",").encode(),
    "other numbers": CODE.replace("0.6", "6e-1").replace("0.25", "+.25").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_same_network_before_and_after_formatting(tmp_path, form):
    (path := tmp_path / "saved.ebn").write_bytes(FORMS[form])
    assert load(path) == loads(EVERYTHING)
    format_file(path, write=True)
    assert loads(path.read_text(encoding="utf-8-sig")) == loads(EVERYTHING)


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.swapcase])
def test_letter_case_changes_only_the_spelling(recase):
    forms = [str(to_json(loads(text))).lower() for text in (recase(EVERYTHING), EVERYTHING)]
    assert forms[0] == forms[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        (b"PK\x03\x04\x14\0\0\0", "binary file"),
        (EVERYTHING.encode("utf-16")[:-1], "UTF-16 but is damaged"),
        (b"", "no goals and no modules"),
    ],
    ids=["picture", "zip", "cut short", "empty"],
)
def test_what_cannot_be_read_says_why(tmp_path, data, cause):
    (path := tmp_path / "saved.ebn").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        load(path)
