"""Runs exported networks for real, each language in one process for many networks.

A script is a list of commands. Every number goes in and comes out as its 64 bits, in hexadecimal:

    step ONE-FOR-EACH-INPUT     prints `refused`, or 0 or 1 for each module and the activations
    report MODULE WORKED
    save, restore, reset

In a step, `-` is an input that is left out, which only JavaScript and GDScript can do.
"""

import shutil
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from ebnlang.export.names import class_name
from ebnlang.export.targets import TARGETS, export

DRIVERS = Path(__file__).with_name("drivers")
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
# A trap makes the same checks as a message does, and compiles in half the time.
SANITIZERS = ["-fsanitize=address,undefined", "-fsanitize-undefined-trap-on-error"]
PROGRAMS = {
    "c": ["gcc"],
    "csharp": ["mcs", "mono"],
    "js": ["node"],
    "gdscript": ["godot3-server"],
}


class Case(NamedTuple):
    network: object
    script: list
    unrolls: bool | None = None


def need(*programs):
    if missing := [each for each in programs if not shutil.which(each)]:
        pytest.skip(f"{' and '.join(missing)} is not installed")


def call(*words, **options):
    done = subprocess.run(
        list(map(str, words)), capture_output=True, text=True, timeout=600, **options
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def _bits(value):
    return "-" if value is None else struct.pack(">d", value).hex()


def write_cases(target, cases, folder):
    """Network n is exported as `nN`. Returns the file of all the scripts."""
    lines = []
    for number, (network, script, unrolls) in enumerate(cases):
        source = export(network, target, f"n{number}", unrolls)
        (folder / f"n{number}{TARGETS[target].suffix}").write_text(source, encoding="utf-8")
        names = network.givable if TARGETS[target].takes_names else network.inputs
        modules = [module.name for module in network.modules]
        lines.append(f"network {number}")
        for command, *values in script:
            if command == "step":
                values = [_bits(values[0].get(name)) for name in names]
            elif command == "report":
                values = modules.index(values[0]), int(values[1])
            lines.append(" ".join([command, *map(str, values)]))
    (path := folder / "script.txt").write_text("\n".join(lines) + "\n")
    return path


def c_program(count, folder):
    drive = (DRIVERS / "drive.inc").read_text()
    parts = [(DRIVERS / "start.inc").read_text()]
    parts += [drive.replace("guard", f"n{n}").replace("GUARD", f"N{n}") for n in range(count)]
    calls = "".join(f"    drive_n{n}();\n" for n in range(count))
    (path := folder / "main.c").write_text(
        "".join(parts) + f"int main(void) {{\n    next();\n{calls}}}\n"
    )
    return path


def run(target, cases, folder, compiler=("gcc", "-std=c99", "-O0", *SANITIZERS), runner=()):
    """For each step of the cases: None if it was refused, or the selection and the activations."""
    need(*PROGRAMS[target])
    script, count = write_cases(target, cases, folder), len(cases)
    if target == "c":
        call(*compiler, *WARNINGS, c_program(count, folder), "-o", folder / "main.exe")
        printed = call(*runner, folder / "main.exe", input=script.read_text())
    elif target == "csharp":
        types = ", ".join(f"typeof({class_name(f'n{n}')})" for n in range(count))
        (folder / "Main.cs").write_text((DRIVERS / "Drive.cs").read_text().replace("TYPES", types))
        sources = sorted(folder.glob("*.cs"))
        call(
            "mcs",
            "-langversion:4",
            "-warn:4",
            "-warnaserror",
            "-r:Microsoft.CSharp",
            *sources,
            f"-out:{folder}/main.exe",
        )
        printed = call("mono", folder / "main.exe", input=script.read_text())
    elif target == "js":
        printed = call("node", shutil.copy(DRIVERS / "drive.mjs", folder), cwd=folder)
    else:
        shutil.copy(DRIVERS / "drive.gd", folder)
        printed = godot("drive.gd", folder)
    return results(printed.stdout)


def godot(script, folder, *options):
    home = {"HOME": str(folder), "PATH": str(Path(shutil.which("godot3-server")).parent)}
    printed = call("godot3-server", *options, "-s", script, cwd=folder, env=home)
    assert "SCRIPT ERROR" not in printed.stderr, printed.stderr[:3000]
    return printed


def results(printed):
    found = []
    for _, *words in (line.split() for line in printed.splitlines() if line.startswith("= ")):
        activations = [struct.unpack(">d", bytes.fromhex(word.zfill(16)))[0] for word in words[1:]]
        found.append(None if words == ["refused"] else (words[0], activations))
    return found
