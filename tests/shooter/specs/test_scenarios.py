from ebnlang.source.bundled import bundled_networks

WITH_SCENARIOS = sorted(
    name for name, path in bundled_networks().items() if "endScenario" in path.read_text()
)


def test_each_character_has_scenarios():
    characters = {"veteran", "novice", "coward", "samurai", "berserker", "hothead", "reactive"}
    assert characters <= set(WITH_SCENARIOS)


def test_scenarios_pass(ebn):
    result = ebn("test", *WITH_SCENARIOS)
    assert result.returncode == 0, result.stdout + result.stderr
