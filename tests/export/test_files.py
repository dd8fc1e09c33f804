"""What an exported file is like, and how it refuses."""

import json
import os
import re
import subprocess

import pytest

import ebnlang
from ebnlang.export.names import distinct
from ebnlang.export.targets import TARGETS, export
from tests.engine.networks import ROOT
from tests.export import cases, hosts
from tests.link.texts import NUMBERS

AWKWARD = ["Near(1)", "Near_1", "Near(-1)", "class", "In", "ToString", "Größe", "𠮷", "_", "a__b"]
AWKWARD += ["__proto__", "constructor", "x" * 99, "x" * 98, "state", "Go(A)#2"]
LATER = "this snapshot is from a later release: upgrade ebnlang, and export again"
SMALL = ebnlang.loads(
    "Goal condition Fed endGoal Module precondition Hungry action Eat effects Fed endModule"
)


def test_a_legal_name_keeps_its_spelling():
    assert distinct(["Near(1)", "Near_1", "Near(-1)", "Crêpe", "if"], {"if"}) == [
        *("Near_1_2", "Near_1", "Near_m1", "Crepe", "if_2")
    ]


@pytest.mark.parametrize("target", TARGETS)
def test_any_names_make_code_that_runs(target, tmp_path):
    modules = (f"Module precondition {n} action {n} effects Fed endModule" for n in AWKWARD)
    network = ebnlang.loads(f"Goal condition Fed endGoal {' '.join(modules)}")
    script = [("step", cases.whole(network, {name: 1})) for name in AWKWARD]
    some = [hosts.Case(network, script)]
    assert cases.first_differences(some, hosts.run(target, some, tmp_path)) == []


def test_what_a_network_does_not_use_is_left_out():
    source = export(SMALL, "js", "guard", unrolls=False)
    assert not re.search("trust|weariness|cooling|latch|curve|mood_weight|distance_of", source)


def test_the_command_gives_the_same_bytes_every_time(ebn, tmp_path):
    (tmp_path / "9 lives*.ebn").write_text(NUMBERS)
    written = []
    for seed in "12":
        done = ebn("export", "9 lives*.ebn", "--to", "c", env=os.environ | {"PYTHONHASHSEED": seed})
        assert done.stdout == "Wrote mind_9_lives.h\n"
        written.append((tmp_path / "mind_9_lives.h").read_bytes())
    assert written[0] == written[1]
    assert "try a_b" in ebn("export", "veteran", "--to", "js", "--name", "a;b").stderr
    assert ebn("export", "veteran", "--to", "js", "-o", "9 lives*.ebn").returncode == 2


@pytest.mark.parametrize("flag", ["-ffast-math", "-Ofast", "-ffinite-math-only"])
def test_c_refuses_fast_math(flag, tmp_path):
    hosts.need("gcc")
    (path := tmp_path / "guard.h").write_text(export(SMALL, "c", "guard"))
    done = subprocess.run(["gcc", flag, "-fsyntax-only", path], capture_output=True, text=True)
    assert "changes what a mind selects" in done.stderr


def test_c_needs_no_library_and_little_stack_however_large(tmp_path):
    hosts.need("gcc", "nm")
    network = ebnlang.load(ROOT / "benchmarks/networks/random-1000x20.ebn")
    assert (tmp_path / "guard.h").write_text(export(network, "c", "guard")) < 1_000_000
    (tmp_path / "a.c").write_text(
        '#include "guard.h"\nint f(guard_mind *m, double *i, unsigned char *s) {'
        "return guard_step(m, i, s) + guard_crowd_step(m, 1, i, s) + "
        "guard_crowd_report(m, 0, 0, 0);}"
    )
    flags = "-O2", "-ffreestanding", "-fno-stack-protector", "-Wstack-usage=1024", *hosts.WARNINGS
    hosts.call("gcc", *flags, "-c", "a.c", cwd=tmp_path)
    assert set(hosts.call("nm", "-uj", "a.o", cwd=tmp_path).stdout.split()) <= {"memset", "memcpy"}


def test_gdscript_parses_as_godot_4(tmp_path):
    hosts.need("gdparse")
    for number, seed in enumerate(range(6)):
        network = cases.random_case(seed, True, None).network
        (tmp_path / f"n{number}.gd").write_text(export(network, "gdscript", "a", seed % 2 == 0))
    assert hosts.call("gdparse", *tmp_path.iterdir()).stderr == ""


def test_javascript_names_each_mistake(tmp_path):
    hosts.need("node")
    (tmp_path / "a.mjs").write_text(export(SMALL, "js", "a"))
    (tmp_path / "b.mjs").write_text(export(ebnlang.loads(NUMBERS), "js", "b"))
    (tmp_path / "main.mjs").write_text("""
        import { Mind } from "./a.mjs";
        import { Mind as Other } from "./b.mjs";
        const mind = new Mind();
        const calls = [
          () => mind.step({ hungry: true }),
          () => new Mind({ unknown: "ignore" }).step(new Map([["Cold", "x"], ["Hungry", 1]])),
          () => mind.step(1),
          () => mind.step({ Cold: 1 }),
          () => mind.step({ Hungry: "1" }),
          () => mind.step({ Hungry: 40 }),
          () => mind.step({ Hungry: 1, HUNGRY: 0 }),
          () => mind.report("toString", true),
          () => mind.restore(new Other().snapshot()),
          () => mind.restore({ ...mind.snapshot(), state: [1e9, 0] }),
          () => mind.restore({ ...mind.snapshot(), version: 2 }),
        ];
        const outcome = (call) => { try { return call(); } catch (e) { return e.message; } };
        console.log(JSON.stringify(calls.map(outcome)));
    """)
    assert json.loads(hosts.call("node", "main.mjs", cwd=tmp_path).stdout) == [
        ["Eat"],
        ["Eat"],
        "the inputs must be an object or a Map",
        "the network has no input named Cold",
        "Hungry must be a number, or be left out",
        "Hungry cannot be 40: a truth is from 0 to 1",
        "HUNGRY is given twice",
        "the network has no module named toString",
        "this is not a snapshot of a mind of this network",
        "this snapshot is damaged",
        LATER,
    ]


def test_gdscript_names_each_mistake(tmp_path):
    hosts.need("godot3-server")
    (tmp_path / "a.gd").write_text(export(SMALL, "gdscript", "a"))
    outcomes = {
        "step({Hungry = 1})": "[Eat]",
        # Like Godot 4's StringName, this is a key that is no String.
        'step({NodePath("Hungry"): true})': "[Eat]",
        "step(null)": "the inputs must be a Dictionary",
        'step(["Hungry"])': "the inputs must be a Dictionary",
        "step({Cold = 1})": "the network has no input named Cold",
        'step({Hungry = "1"})': "Hungry must be a number, or be left out",
        "step({Hungry = 2})": "Hungry cannot be 2: a truth is from 0 to 1",
        'restore({format = "ebnlang-export", version = 2})': LATER,
        "report(0, true)": "the network has no module named 0",
        'report("Eat", "no")': "worked must be true or false",
        "restore(parse_json(to_json(mind.snapshot())))": "True",
        "restore({version = true, layout = true, state = []})": (
            "this is not a snapshot of a mind of this network"
        ),
    }
    (tmp_path / "main.gd").write_text(
        'extends SceneTree\nvar mind = preload("a.gd").new()\n'
        'func say(result):\n\tprint("= ", mind.error if mind.error else result)\nfunc _init():\n'
        + "".join(f"\tsay(mind.{call})\n" for call in outcomes)
        + "\tquit()\n"
    )
    printed = hosts.godot("main.gd", tmp_path).stdout
    assert re.findall("^= (.*)", printed, re.MULTILINE) == [*outcomes.values()]


def test_csharp_names_each_mistake(tmp_path):
    hosts.need("mcs", "mono")
    (tmp_path / "a.cs").write_text(export(SMALL, "csharp", "a"))
    (tmp_path / "b.cs").write_text(export(ebnlang.loads(NUMBERS), "csharp", "b"))
    outcomes = {
        "mind.Step(new double[0], new bool[1])": "There must be 2 inputs.",
        "mind.Step(AMind.Defaults(), null)": "There must be a place for each of 1 modules.",
        "mind.Step(new[] { 2.0, 0 }, new bool[1])": "Fed cannot be 2: a truth is from 0 to 1.",
        "mind.Restore(new[] { 2.0 })": (
            "This was saved by a later release: upgrade ebnlang, and export again."
        ),
        "mind.Report(-1, true)": "There is no module -1.",
        "mind.Activation(1)": "There is no module 1.",
        "mind.Restore(null)": "This was not saved by a mind of this network.",
        "mind.Restore(new BMind().Save())": "This was not saved by a mind of this network.",
        "var s = mind.Save(); s[2] = double.NaN; mind.Restore(s)": "This saved mind is damaged.",
    }
    caught = 'catch (System.ArgumentException e) { System.Console.WriteLine("= " + e.Message); }'
    calls = "\n".join(f"try {{ {call}; }} {caught}" for call in outcomes)
    (tmp_path / "main.cs").write_text(
        f"class P {{ static void Main() {{ var mind = new AMind(); {calls} }} }}"
    )
    hosts.call("mcs", "-langversion:4", "main.cs", "a.cs", "b.cs", cwd=tmp_path)
    printed = hosts.call("mono", "main.exe", cwd=tmp_path).stdout
    assert re.findall("^= (.*)", printed, re.MULTILINE) == [*outcomes.values()]
