"""Places that cannot be written to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TRACE = Path(__file__).parents[1] / "samples/trace-1.jsonl"


@pytest.mark.parametrize(
    "line",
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
def test_a_loop_of_links_is_one_line(call, line):
    words = [str(TRACE) if word == "TRACE" else word for word in line.split()]
    Path(words[-1]).symlink_to(words[-1])
    result = call(*words)
    assert result.exit_code == 1
    assert f"{words[-1]}: Too many levels" in result.stderr.splitlines()[-1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize(
    "line", ["--version", "lint figure-2-1", "lint figure-2-1 --json", "lint --help"]
)
def test_a_full_device_behind_standard_output_is_one_line(line):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "ebnlang", *line.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert (done.returncode, done.stderr) == (1, "error: No space left on device\n")
