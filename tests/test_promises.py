"""Everything that docs/promises.md lists is there, and nothing else has become public."""

import json
import re
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

import ebnlang
import ebnlang.agent
from ebnlang.cli.main import build_app
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.lint.suppressions import CHECK_CODES
from ebnlang.loading import read_network
from ebnlang.shooter.bot import things
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.source.bundled import bundled_networks
from ebnlang.syntax.tree import Definition, naming_field
from tools.lints_page import entries

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
SHEPHERD = ROOT / "examples" / "shepherd"
SHORT = "--seconds 1 --matches 2 --workers 1 --mode dom --team-size 1 --state state.jsonl"
CALLS = {
    "lint": "lint greedy.ebn",
    "check": f"check {SAMPLES}/rules-2.ebn",
    "run": "run veteran --mode dom --seconds 1",
    "run --game": f"run {SHEPHERD}.ebn --game {SHEPHERD}.py",
    "compare": "compare play.jsonl play.jsonl",
    "map": "map courtyard",
    "tournament": f"tournament veteran fsm {SHORT}",
    "tune": f"tune veteran --against fsm -o out.ebn --generations 1 --held-out 2 {SHORT}",
    "learn": "learn veteran play.jsonl -o out.ebn",
}


def promised(heading):
    section = (ROOT / "docs" / "promises.md").read_text().split(f"## {heading}\n")[1]
    rows = re.findall(r"^\| (.*?) \|(.*)\|$", section.split("\n## ")[0], re.MULTILINE)[1:]
    return {subject.strip("`"): set(re.findall(r"`(.*?)`", names)) for subject, names in rows}


def examples():
    network = ebnlang.load("veteran")
    mind, agent = ebnlang.Mind(network), BotAgent(network, standard_registry())
    mind.step({"EnemyInSight": 1})
    with pytest.raises(ebnlang.CompileError) as caught:
        ebnlang.loads("Module")
    with ebnlang.observe(mind) as observer:
        pass
    return {
        "ebnlang": ebnlang,
        "ebnlang.agent": ebnlang.agent,
        "Network": network,
        "a module": network.modules[0],
        "CompileError": caught.value,
        "a diagnostic": caught.value.diagnostics[0],
        "Mind": mind,
        "Crowd": ebnlang.Crowd(network, 1),
        "Agent": ebnlang.Agent,
        "an observer": observer,
        "Runner": ebnlang.agent.Runner,
        "an explanation": mind.explain("ShootEnemy"),
        "a share": mind.explain("ShootEnemy").shares[0],
        "a cycle's explanation": mind.explain(),
        "bot": agent.bot,
        "any thing": things.Thing,
        "a player": things.Player,
        "an item": things.Item,
        "a place": things.Place,
        "a flag": things.Flag,
        "a point": things.Point,
        "a mover": things.Mover,
        "an event": things.Event,
        "Vector": agent.bot.location,
        "a rotation": agent.bot.rotation,
    }


def keys_in(data):
    if isinstance(data, dict):
        return set(data) | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def parts_of(name):
    """What a bundled file imports and defines. Its tree also has the sensors that nothing reads."""
    tree = read_network(name).trees[-1]
    parts = [f"Import {each.target}" for each in tree.imports]
    for block in tree.blocks:
        if isinstance(block, Definition):
            parts.append(f"{block.kind} {naming_field(block).entries[0].literal_text}")
    return ", ".join(sorted(parts))


def test_python_names():
    names, found = promised("Python"), examples()
    assert names.keys() == found.keys()
    assert [(of, name) for of in names for name in names[of] if not hasattr(found[of], name)] == []
    for package in (ebnlang, ebnlang.agent):
        assert set(package.__all__) == names[package.__name__]
    for of in ("Mind", "Crowd", "Agent", "an observer", "Runner"):
        assert {name for name in dir(found[of]) if not name.startswith("_")} == names[of]


def test_commands_and_flags():
    commands = typer.main.get_command(build_app()).commands
    assert promised("Commands") == {
        name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}
        for name, command in commands.items()
    }


@pytest.mark.parametrize(("command", "keys"), promised("JSON").items())
def test_json_keys(command, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("greedy.ebn").write_text("Import veteran Goal condition Rich endGoal")
    runner = CliRunner()
    runner.invoke(build_app(), "run veteran --seconds 1 --trace play.jsonl")
    done = runner.invoke(build_app(), f"{CALLS[command]} --json", catch_exceptions=False)
    assert keys - keys_in(json.loads(done.stdout)) == set()


def bundled_names():
    return {
        "actions": set(standard_registry().action_names),
        "measures": set(standard_registry().measure_names),
        "levels": {path.stem for path in (ROOT / "levels").glob("*.map")},
        "codes": {*(entry.code for entry in entries()), *CHECK_CODES},
        "networks": {name: parts_of(name) for name in bundled_networks()},
    }


def test_bundled_names():
    lists = [json.loads(path.read_text()) for path in SAMPLES.glob("bundled-names*.json")]
    for kind, names in bundled_names().items():
        if kind == "networks":
            assert names == {name: parts for each in lists for name, parts in each[kind].items()}
        else:
            assert names == {name for each in lists for name in each[kind]}


def test_the_sample_source_means_what_it_did():
    network = ebnlang.load(SAMPLES / "network-1.ebn")
    assert [module.name for module in network.modules][-2:] == ["GoToEnemy", "Strength"]
    assert [failure for _, failure in run_scenarios(network)] == [None]
