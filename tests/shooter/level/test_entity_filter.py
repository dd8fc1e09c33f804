"""Entities that are in the file but not in the game."""

from contextlib import closing

import pytest

from ebnlang.shooter.level.entities import Entity, MapReporter
from ebnlang.shooter.level.entity_filter import entities_in_play
from ebnlang.shooter.match.open_game import DEFAULT_LEVELS, open_game


def in_play(mode, *entities):
    """The indices of those that are kept, and the warnings."""
    reporter = MapReporter("x")
    given = [Entity(line, keys) for line, keys in enumerate(entities)]
    return [each.line for each in entities_in_play(given, mode, reporter)], reporter.warnings


@pytest.mark.parametrize(
    ("keys", "modes"),
    [
        ({}, "dm tdm ctf dom"),
        ({"notsingle": "1", "notfree": "0", "spawnflags": "1792"}, "dm tdm ctf dom"),
        ({"notfree": "1"}, "tdm ctf dom"),
        ({"notteam": "1"}, "dm"),
        ({"notq3a": "1"}, ""),
        ({"notvq3": "1"}, ""),
        ({"notctf": "1", "notffa": "1", "notcpm": "1"}, "tdm dom"),
        ({"gametypefilter": "+ctf,dom"}, "ctf dom"),
        ({"gametypefilter": "-teams"}, "dm"),
        ({"spawnflags": "2049"}, ""),
        ({"gametype": "FFA, tournament,team"}, "dm tdm"),
        ({"gametype": "cctf teamtournament dom"}, "dom"),
        ({"!gametype": "ctf"}, "dm tdm dom"),
        ({"not_gametype": "duel tdm"}, "dm ctf dom"),
        ({"not_gametype": "0 5"}, "tdm dom"),
    ],
)
def test_keys_and_flags_choose_the_modes(keys, modes):
    for mode in DEFAULT_LEVELS:
        warning = (0, f"this entity is not meant for {mode}; it is left out")
        expected = ([0], []) if mode in modes.split() else ([], [warning])
        assert in_play(mode, {"classname": "func_wall", **keys}) == expected


def test_a_flag_is_judged_for_the_mode_that_uses_it():
    flags = [{"classname": "team_CTF_redflag", "gametype": each} for each in ("ctf", "dd")]
    assert in_play("dm", *flags)[0] == [0]


@pytest.mark.parametrize(
    ("exit_", "kept"), [("misc_teleporter_dest", [1]), ("info_teleport_destination", [0, 1])]
)
def test_only_quake_3_keeps_a_teleporter_for_spectators(exit_, kept):
    teleporter = {"classname": "trigger_teleport", "target": "a", "spawnflags": "1"}
    assert in_play("dm", teleporter, {"classname": exit_, "targetname": "a"})[0] == kept


def test_a_mode_with_no_spawn_takes_the_others():
    spawn = {"classname": "info_player_deathmatch", "notfree": "1"}
    assert in_play("dm", spawn) == ([0], [(0, "no spawn is meant for dm, so all of them are used")])


def test_an_omitted_layer_takes_its_groups_along():
    layer = {"classname": "func_group", "_tb_type": "_tb_layer"}
    group = {"classname": "func_group", "_tb_type": "_tb_group"}
    kept, warnings = in_play(
        "dm",
        {"classname": "light", "_tb_group": "3"},
        group | {"_tb_id": "3", "_tb_group": "2"},
        group | {"_tb_id": "2", "_tb_layer": "1"},
        layer | {"_tb_id": "1", "_tb_name": "Old", "_tb_layer_omit_from_export": "1"},
        layer | {"_tb_id": "4", "_tb_layer_hidden": "1"},
        {"classname": "light", "_tb_layer": "4"},
        {"classname": "light"},
    )
    assert kept == [4, 5, 6]
    assert warnings == [(3, "the layer 'Old' is omitted from export; it is left out")]


def test_the_default_layer_may_be_omitted():
    kept, _ = in_play(
        "dm",
        {"classname": "worldspawn", "_tb_layer_omit_from_export": "1"},
        {"classname": "light"},
        {"classname": "func_group", "_tb_type": "_tb_layer", "_tb_id": "1"},
        {"classname": "light", "_tb_layer": "1"},
    )
    assert kept == [0, 2, 3]


@pytest.mark.parametrize(("mode", "pickup"), [("dm", "Armor2"), ("tdm", "UT_ShieldBelt")])
def test_a_game_has_the_items_of_its_mode(hall, tmp_path, mode, pickup):
    hall.put("item_armor_body", 0, 0, notfree=1)
    hall.put("item_armor_combat", 0, 0, notteam=1)
    (path := tmp_path / "hall.map").write_text(hall.text())
    warnings = []
    with closing(open_game(level=str(path), mode=mode, warn=warnings.append)) as game:
        assert [thing.class_name for thing in game.scene().things] == [pickup]
    assert len(warnings) == 1
