"""The worked example of a game that is no shooter."""

import re
import runpy
from itertools import groupby, pairwise
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "shepherd.py"


def test_the_network_is_clean_and_passes_its_scenarios(call):
    for command in ("lint --strict", "fmt --check", "test"):
        done = call(*command.split(), EXAMPLE.with_suffix(".ebn"))
        assert done.exit_code == 0, done.output


def test_the_dog_does_everything_and_finishes_what_it_starts(call, capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    story, faults = capsys.readouterr()
    assert faults == ""
    rows = re.findall(r"^[ \d]{12}  .{5}  ([\w +()]+)", story, re.MULTILINE)
    deeds = [deed for deed, _ in groupby(rows)]
    assert {"DriveHome + Bark", "Drink", "LieDown"} <= set(deeds)
    for deed, then in pairwise(deeds):
        if deed == "RunTo(Pond)":
            assert then in ("Drink", "RunTo(Stray)")
        if deed == "RunTo(Stray)":
            assert then == "DriveHome + Bark"
    assert "LieDown did not run: RunTo(Stray) took Legs" in story
    played = call("run", EXAMPLE.with_suffix(".ebn"), "--game", EXAMPLE, "--seed", 1)
    assert f"scored {story.split()[-1]}." in played.stdout
