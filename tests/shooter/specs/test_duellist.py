"""A .bdi agent plays the shooter."""

import json


def test_the_duellist_plays_a_deathmatch(ebn):
    result = ebn("run", "duellist", "--against", "duellist", "--seconds", "40", "--json")
    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
    assert all(player["hits"] > 0 for player in json.loads(result.stdout)["players"])
