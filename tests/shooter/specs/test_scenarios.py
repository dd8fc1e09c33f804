import pytest

import ebnlang
from ebnlang.source.bundled import bundled_networks

WITH_SCENARIOS = sorted(
    name for name, path in bundled_networks().items() if "endScenario" in path.read_text()
)


def test_each_character_has_scenarios():
    characters = {"veteran", "novice", "coward", "samurai", "berserker", "hothead", "reactive"}
    assert characters <= set(WITH_SCENARIOS)


@pytest.mark.parametrize("name", ["veteran", "novice", "coward", "samurai", "berserker", "hothead"])
def test_every_character_dodges_when_hit_from_out_of_sight(name):
    mind = ebnlang.Mind(ebnlang.load(name))
    selected = [mind.step({"Health": 100, "RecentDamage": 50}) for _ in range(20)]
    assert "Dodge" in selected[-1]


def test_scenarios_pass(ebn):
    result = ebn("test", *WITH_SCENARIOS)
    assert result.returncode == 0, result.stdout + result.stderr
