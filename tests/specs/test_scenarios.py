import pytest

from ebnlang.source.bundled import bundled_networks

WITH_SCENARIOS = sorted(
    name for name, path in bundled_networks().items() if "endScenario" in path.read_text()
)


def test_each_character_has_scenarios():
    characters = {"veteran", "novice", "coward", "samurai", "berserker", "hothead", "reactive"}
    assert characters <= set(WITH_SCENARIOS)


@pytest.mark.parametrize("name", WITH_SCENARIOS)
def test_scenarios_pass(ebn, name):
    result = ebn("test", name)
    assert result.exit_code == 0, result.output
