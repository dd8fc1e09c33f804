"""Files whose names are not UTF-8, hold an escape character, or are Japanese."""

import sys
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from matplotlib import font_manager, get_data_path

import ebnlang
from tests.lab.yard import SHOOTER, YARD

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names"),
    pytest.mark.filterwarnings("error:Glyph"),
]
NAMES = pytest.mark.parametrize(
    ("name", "shown", "in_json"),
    [("caf\udce9", "caf�", "caf?"), ("a\x1b[31m", "a�[31m", "a\x1b[31m"), ("日本",) * 3],
    ids=["not UTF-8", "escape", "Japanese"],
)


@pytest.fixture(autouse=True)
def only_bundled_fonts(monkeypatch):
    fonts = font_manager.fontManager.ttflist
    bundled = [font for font in fonts if font.fname.startswith(get_data_path())]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", bundled)


@NAMES
def test_a_tournament_shows_draws_and_resumes_them(lab, played, name, shown, in_json):
    Path(f"{name}.ebn").write_text(SHOOTER)
    line = f"tournament {name}.ebn idler.ebn --matches 2 --state {name}.jsonl"
    done = lab(f"{line} --chart {name}.svg")
    assert shown in done.stdout and f"Wrote {shown}.svg" in done.stderr
    assert "warning" not in done.stderr
    assert f"{shown} against idler" in set(ElementTree.parse(f"{name}.svg").getroot().itertext())
    assert msgspec.json.decode(lab(f"{line} --json").stdout)["pairs"][0]["a"] == in_json
    assert len(played) == 2


def test_a_picture_takes_letters_from_other_fonts_and_names_those_that_none_has(lab):
    Path("日ⓐ.ebn").write_text(SHOOTER)  # of matplotlib's fonts, only STIX has the second
    done = lab("tournament 日ⓐ.ebn idler.ebn --matches 2 --chart c.png")
    assert "no font here has 日, so c.png shows boxes" in done.stderr


@NAMES
def test_overrides_name_them_or_are_refused_before_any_match(lab, played, name, shown, in_json):
    Path(f"{name}.ebn").write_text(SHOOTER)
    small = "-o t.ebn --generations 1 --matches 2 --held-out 2 --seconds 0.1"
    lab(f"run {name}.ebn --map yard.map --seconds 0.1 --trace {name}.jsonl")
    learnt = lab(f"learn {name}.ebn {name}.jsonl -o l.ebn")
    if shown == "caf�":
        tuned = lab(f"tune {name}.ebn --against idler.ebn {small}")
        assert all("no Import can name" in each.stderr for each in (learnt, tuned)) and not played
    else:
        assert ebnlang.load("l.ebn").modules == ebnlang.loads(SHOOTER).modules
    lab(f"tune idler.ebn --against {name}.ebn {small}")
    assert Path("t.ebn").read_text("utf-8").startswith(f"# idler, tuned against {shown}.")


def test_other_commands_keep_them_from_the_terminal_and_from_json(lab):
    Path("a\x1b[31m.map").write_bytes(YARD.read_bytes())
    assert "a�[31m" in lab("map a\x1b[31m.map").stdout
    Path("caf\udce9.ebn").write_text(SHOOTER)
    done = lab("run caf\udce9.ebn --map yard.map --seconds 0.1 --json")
    assert msgspec.json.decode(done.stdout)["players"][0]["name"] == "caf?"
    assert msgspec.json.decode(lab("lint caf\udce9.ebn --json").stdout)["file"] == "caf?.ebn"
    unread = msgspec.json.decode(lab("lint no\udce9.ebn --json").stdout)
    assert unread["diagnostics"][0]["file"] == "no?.ebn"
