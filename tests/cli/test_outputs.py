"""Places that cannot be written to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ebnlang.cli.main import build_app

TRACE = Path(__file__).parents[1] / "samples/trace-1.jsonl"


@pytest.mark.parametrize(
    "call",
    [
        "compile figure-2-1 -o loop.ebnc",
        "export figure-2-1 --to c -o loop.h",
        "graph figure-2-1 -o loop.svg",
        "view TRACE -o loop.html",
        "map gallery -o loop.svg",
        "run veteran --seconds 1 --trace loop.jsonl",
        "tournament veteran reactive --chart loop.svg",
        "tournament veteran reactive --map gallery --state loop.jsonl",
        "tune veteran --against reactive -o loop.ebn",
        "tune veteran --against reactive --map gallery -o tuned.ebn --state loop.jsonl",
        "learn veteran TRACE -o loop.ebn",
        "score ux TRACE loop.txt",
    ],
)
def test_a_loop_of_links_is_one_line(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = [str(TRACE) if word == "TRACE" else word for word in call.split()]
    Path(words[-1]).symlink_to(words[-1])
    result = CliRunner().invoke(build_app(words[:1]), words, catch_exceptions=False)
    assert result.exit_code == 1
    assert f"{words[-1]}: Too many levels" in result.stderr.splitlines()[-1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("call", ["lint --help", "--version", "lint figure-2-1 --json"])
def test_a_full_device_behind_standard_output_is_one_line(call):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "ebnlang", *call.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert (done.returncode, done.stderr) == (1, "error: No space left on device\n")
