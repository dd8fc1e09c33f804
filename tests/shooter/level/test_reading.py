"""The dialects of .map, what brushes are made of, and what is said about bad files."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.walker import Walker
from ebnlang.shooter.level import floor_scan, solids
from ebnlang.shooter.level.entities import MapReporter
from ebnlang.shooter.level.kernels.level_arrays import CLIP, LAVA, SOLID, WATER
from ebnlang.shooter.level.mapfile import read_entities
from ebnlang.shooter.level.materials import NOTHING, material_of
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError

FACE = re.compile(r"^(\(.*\)) (\S+) 0 0 0 1 1$", re.MULTILINE)


def brush_primitives(text):
    text = FACE.sub(r"\1 ( ( 0.03 0 0 ) ( 0 0.03 0 ) ) \2 0 0 0", text)
    return re.sub(r"\{\n(\([^}]*)\}", r"{\nbrushDef\n{\n\1}\n}", text)


def plane_primitives(text):
    def plane(face):
        a, b, c = np.array(re.findall(r"[-\d.]+", face[1]), float).reshape(3, 3)
        normal = np.cross(a - b, c - b)
        x, y, z = normal = normal / np.linalg.norm(normal)
        return f'( {x} {y} {z} {-normal @ b} ) ( ( 1 0 0 ) ( 0 1 0 ) ) "{face[2]}" 0 0 0'

    return "Version 2\n" + re.sub(
        r"\{\n(\([^}]*)\}", r"{ brushDef3 {\n\1} }", FACE.sub(plane, text)
    )


SPELLINGS = {
    "Quake III": lambda text: FACE.sub(r"\1 base/\2 0 0 0 0.5 0.5 0 0 0", text),
    "Valve 220": lambda text: FACE.sub(r"\1 {\2 [ 1 0 -0 1.4033e-014 ] [ 0 -1 0 0 ] 0 1 1", text),
    "brushDef": brush_primitives,
    "CRLF and comments": lambda text: text.replace("\n", " // a { comment\r\n"),
    "semicolons": lambda text: '; a " comment\n' + text.replace("\n", ";( a { comment\n"),
    "a semicolon in a value": lambda text: text.replace("Hall", "a ; b"),
    "block comments": lambda text: text.replace("}\n", '} /* a "\n{ */\n'),
    "a value over lines": lambda text: text.replace("Hall", "Hall\r\n\n} // by\nnobody\n"),
    "escaped quotes": lambda text: text.replace("Hall", 'The \\"Hall\\" of\nnobody'),
    "bare quotes": lambda text: text.replace("Hall", 'The "Hall"'),
    "a path": lambda text: text.replace("Hall", "c:\\quake\\"),
    "Latin-1": lambda text: text.replace("Hall", "Café // not a comment").encode("latin-1"),
    "a byte that Windows-1252 lacks": lambda text: b"// \x81\n" + text.encode(),
    "padded": lambda text: f"// café\n{text}".encode() + bytes(256),
    "damaged UTF-16": lambda text: f"{text}// \ud800\n".encode("utf-16", "surrogatepass"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "detail": lambda text: text.replace("worldspawn", "func_detail"),
}


def in_world(plan, primitive):
    """The plan's text with a primitive that opens on line 4."""
    return plan.text().replace('"Hall"\n', f'"Hall"\n{primitive}\n', 1)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_level(hall, built, spelling):
    hall.ramp((0, 200), (0, 160), (0, 96), "x")
    text = SPELLINGS[spelling](hall.text())
    assert text != hall.text()
    plain, level = built(hall), built(text)
    assert np.array_equal(level.geometry.planes, plain.geometry.planes)
    assert (level.nodes, level.warnings) == (plain.nodes, [])


def test_a_brush_of_planes_is_the_same_solid(hall, built):
    hall.ramp((0, 200), (0, 160), (0, 96), "x")
    plain, level = built(hall), built(plane_primitives(hall.text()))
    assert level.geometry.planes == pytest.approx(plain.geometry.planes, abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "sizes", "rest"),
    [
        ("patchDef2", "3 3 0 0 0", "0 0"),
        ("patchDef3", "3 3 4 4 0 0 0", "0 0"),
        ("patchDef2WS", "3 3 0 0 0", "0 0 1 1 1 1"),
    ],
)
def test_a_curved_patch_is_a_floor(hall, built, kind, sizes, rest):
    hall.room((-224, 224), (-160, 160), (-900, 0))
    hall.put("item_health", 320, 0)
    rows = "\n".join(
        "( " + " ".join(f"( {x} {y} {z} {rest} )" for y in (-64, 0, 64)) + " )"
        for x, z in ((-224, 0), (0, 128), (224, 0))
    )
    assert not built(hall).items[0].connected
    level = built(in_world(hall, f"{{\n{kind}\n{{\nbase/arch\n( {sizes} )\n(\n{rows}\n)\n}}\n}}"))
    assert level.lattice.locations[:, 2].max() == pytest.approx(64 * 1.25 + 39, abs=5)
    assert Walker(level, level.spawns[0].location).travel(level.items[0].location).arrived


@pytest.mark.parametrize(
    ("textures", "contents"),
    [
        ("common/caulk base/wall", SOLID),
        ("sky1", SOLID),
        ("common/playerclip", CLIP),
        ("common/nodraw common/nodraw common/nodraw base/grate2", CLIP),
        ("common/nodraw common/nodraw common/nodraw base/banner", NOTHING),
        ("common/hint common/skip", NOTHING),
        ("common/skip", NOTHING),
        ("skip", SOLID),
        ("common/botclip", NOTHING),
        ("sfx/hellfog", NOTHING),
        ("*water0", WATER),
        ("common/caulk liquids/lavahell", LAVA),
        ("*slime1", LAVA),
        ("mypack/greenwater", WATER),
        ("common/caulk mypack/water_calm2", WATER),
        ("e1u1/tlava1_3", LAVA),
        ("mypack/lavahell", LAVA),
        ("mypack/pool_of_acid", LAVA),
        ("mypack/fog_blue", NOTHING),
        ("mypack/fogwood", SOLID),
        ("mypack/foggy_floor", SOLID),
        ("sfx/fog_stone", SOLID),
        ("fogtown/road", SOLID),
        ("waterworks/road", SOLID),
        ("mypack/lavarock", SOLID),
        ("mypack/lavatory", SOLID),
        ("mypack/placid", SOLID),
        ("mypack/water_stained_brick", SOLID),
        ("mypack/flame_tile", SOLID),
        ("mypack/hinterland", SOLID),
        ("mypack/water1 base/wall", SOLID),
        ("mypack/water1 __tb_empty", WATER),
        ("mypack/dirty_water", WATER),
        ("mypack/underground_water", WATER),
        ("mypack/watershallow", WATER),
        ("water/blue", WATER),
        ("lava/hot1", LAVA),
        ("lava/rock1", SOLID),
        ("liquidsoap/floor1", SOLID),
        ("sfx/steelbeam", SOLID),
    ],
)
def test_textures_tell_what_a_brush_is(textures, contents):
    assert material_of(textures.split()).contents == contents


def contents_in(text):
    reporter = MapReporter("x")
    found = solids.solids_of(read_entities(text.encode(), reporter), reporter)
    return [solid.contents for solid in found], [message for _, message in reporter.warnings]


def world_of(face, keys=""):
    faces = "".join(f"{points} {face}\n" for points in BOX)
    return f'{{\n"classname" "worldspawn"\n{keys}\n{{\n{faces}}}\n}}'


@pytest.mark.parametrize(
    "face",
    [
        "e1u1/{} 32 8 0 1 1 {} 8 0",
        "e1u1/{} [ 1 0 0 32 ] [ 0 1 0 8 ] 0 1 1 {} 8 0",
        "( ( 1 0 32 ) ( 0 1 8 ) ) e1u1/{} {} 8 0",
    ],
)
@pytest.mark.parametrize(
    ("texture", "flags", "contents"),
    [
        ("sewer1", 0, [SOLID]),
        ("sewer1", 32, [WATER]),
        ("sewer1", 0x10000020, [WATER]),
        ("sewer1", 16, [LAVA]),
        ("sewer1", 8, [LAVA]),
        ("sewer1", 64, []),
        ("sewer1", 0x30000, [CLIP]),
        ("sewer1", 0x20000, []),
        ("sewer1", 0x8000000, [SOLID]),
        ("water4", 1, [SOLID]),
    ],
)
def test_content_flags_tell_what_a_brush_is(face, texture, flags, contents):
    assert contents_in(world_of(face.format(texture, flags))) == (contents, [])


@pytest.mark.parametrize(
    ("texture", "keys", "contents", "warnings"),
    [
        ("my/water2", "", WATER, ["the texture 'my/water2' is taken for water"]),
        ("my/watergoo", "", SOLID, ["the texture 'my/watergoo' is taken for a solid"]),
        ("my/lava_floor", "", SOLID, ["the texture 'my/lava_floor' is taken for a solid"]),
        ("liquids/tile", "", WATER, ["the texture 'liquids/tile' is taken for water"]),
        ("liquids/calm", "", WATER, []),
        ("+0lava_fall3", '"wad" "quake.wad"', SOLID, []),
    ],
)
def test_a_guess_at_a_texture_is_a_warning(texture, keys, contents, warnings):
    assert contents_in(world_of(f"{texture} 0 0 0 1 1", keys)) == ([contents], warnings)


@pytest.mark.parametrize(
    ("textures", "warning"),
    [
        ("sfx/beam", "this brush is taken for a fog, flame or beam; it is left out"),
        ("a/banner a/nodraw a/nodraw", "this brush is mostly nodraw; it is left out"),
    ],
)
def test_a_brush_is_left_out_by_a_guess_unless_it_is_flagged_solid(textures, warning):
    assert material_of(textures.split()) == (NOTHING, warning)
    assert material_of(textures.split(), flags=1) == (SOLID, "")


@pytest.mark.parametrize(
    ("primitive", "warning"),
    [
        ("patchDef9{ a }", "a patchDef9 is not supported, and"),
        ('patchDef2.1 "a" 3 { a }', "a patchDef2.1 is not supported, and"),
        ('"name" "a" mesh { a }', "a mesh is not supported, and"),
        ("terrainDef { TEX( a ) 9 9 { ( 1 2 ) } { } }", "a terrainDef is not supported, and"),
        ("patchDef9 { {fence ( 3 3 ) ( ( ( 0 0 0 ) ) ) }", "a patchDef9 is not supported, and"),
        ("patchDef2 { a ( 3 3 0 0 0 ) ( ( ( 0 x 0 0 0 ) ) ) }", "this patch is malformed; it"),
    ],
)
def test_a_patch_that_cannot_be_read_is_a_warning(primitive, warning):
    text = world_of("a 0 0 0 1 1", f"{{ {primitive} }}")
    assert contents_in(text) == ([SOLID], [f"{warning} is left out"])


def test_a_warning_is_given_once_with_its_lines():
    reporter = MapReporter("x")
    for line in range(9, 0, -1):
        reporter.warn(line, "many")
    reporter.warn(4, "one")
    assert reporter.warnings == [(1, "many (also lines 2, 3, 4, 5, 6 and 3 more)"), (4, "one")]


@pytest.mark.parametrize(
    ("keys", "travel"),
    [
        ({"angles": "-90 0 0"}, (0, 0, 110)),
        ({"angles": "270 45 0"}, (0, 0, 110)),
        ({"angles": "90 0 0"}, (0, 0, -110)),
        ({"angles": "0 -1 0"}, (0, 0, 110)),
        ({"angles": "0 -2 0"}, (0, 0, -110)),
        ({"angles": "0 90 0"}, (0, 190, 0)),
        ({"angles": "0 0 0", "angle": 270}, (0, -190, 0)),
    ],
)
def test_a_door_moves_by_its_angles(hall, built, keys, travel):
    hall.volume("func_door", (100, 116), (0, 160), (0, 96), **keys)
    assert built(hall).movers[0].travel == pytest.approx(travel)


def test_what_is_left_out_is_a_warning(hall, built):
    hall.volume("func_explosive", (100, 116), (0, 160), (0, 96))
    hall.volume("trigger_once", (100, 116), (0, 160), (0, 96))
    hall.volume("func_door", (100, 116), (0, 160), (0, 96), targetname="button")
    hall.put("item_sigil", 0, 0)
    hall.put("misc_model", 0, 0, spawnflags=2)
    hall.put("target_give", 0, 0, target="gift")
    hall.put("weapon_shotgun", 0, 0, targetname="gift")
    hall.put("item_health", 900, 0)
    level = built(hall)
    assert level.items == []
    assert [warning.split(": ")[1] for warning in level.warnings] == [
        "a func_explosive is not supported, and is left out",
        "this door waits for a trigger or a shot; it opens for anyone",
        "no pickup is like item_sigil; it is left out",
        "a misc_model is in another file, and is left out",
        "this pickup is for a target_give; it is left out",
        "this pickup falls into a pit; it is left out",
    ]


def test_pickups_are_mapped_to_ours_and_set_on_the_floor(hall, built):
    hall.put("weapon_rocketlauncher", 0, 0, 100)
    hall.put("item_health", 100, 0, spawnflags=2)
    hall.put("item_armorInv", 392, 0)  # closer to the wall than a body can be
    hall.put("item_health", 200, 0, spawnflags=2048)  # not in deathmatch
    items = built(hall).items
    assert [item.pickup for item in items] == ["UT_Eightball", "HealthPack", "UT_ShieldBelt"]
    assert all(item.connected and round(item.location.z) == 39 for item in items)


BOX = [
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )",
    "( 8 0 0 ) ( 8 0 1 ) ( 8 1 0 )",
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )",
    "( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 )",
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
    "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 )",
]


@pytest.mark.parametrize(
    ("faces", "warning"),
    [
        (BOX, None),
        (BOX[:5], "is open on one side"),
        (BOX[:3], "has 3 usable faces, and needs from 4 to 128"),
        ([*BOX[:5], "( 0 0 8 ) ( 1 1 8 ) ( 2 2 8 )"], "is open on one side"),
        ([*BOX[:5], BOX[5].replace("8", "-8")], "encloses nothing"),
    ],
)
def test_one_bad_brush_is_a_warning(hall, built, faces, warning):
    level = built(in_world(hall, "{\n" + "".join(f"{face} a 0 0 0 1 1\n" for face in faces) + "}"))
    expected = [f"test.map:4: this brush {warning}; it is left out"] if warning else []
    assert level.warnings == expected
    assert level.spawns[0].connected


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda text: text[:150],
            "test.map:6: the file is cut off inside the brush that opens on line 4",
        ),
        (lambda text: text[:-3], r"test.map:\d+: the file is cut off inside the entity"),
        (
            lambda text: text.replace("( -432", "( nan", 1),
            "test.map:5: expected a number, found 'nan'",
        ),
        (
            lambda text: text.replace("Hall", "two\nlines").replace("( -432", "( x", 1),
            "test.map:6: expected a number",
        ),
        (
            lambda text: text.replace('"worldspawn"', '"worldspawn'),
            'test.map:2: expected a quoted value for "classname"',
        ),
        (lambda text: text.replace("info_player_deathmatch", "light"), "has no usable spawn"),
        (lambda text: text.replace('"-320 0 24"', '"-3200 0 24"'), "no spawn .* has a safe floor"),
        (lambda text: text.replace("-432", "-70000"), "test.map:4: a level must lie within 65,536"),
        (lambda text: "", "test.map: the level has no solid brushes"),
        (lambda text: "IBSP.\0\0\0", "this is a compiled or packed level"),
    ],
)
def test_a_bad_file_names_its_fault(hall, built, spoil, message):
    with pytest.raises(UserError, match=message):
        built(spoil(hall.text()))


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (solids, "MOST_SOLIDS", r"test.map:\d+: a level may have at most 5 brushes"),
        (
            floor_scan,
            "MOST_CELLS",
            r"at most 1,280 square units of floor; this one passes that at \(",
        ),
    ],
)
def test_a_level_past_a_limit_is_refused(hall, built, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(UserError, match=message):
        built(hall.text() + "// never cached")


SAMPLE = bundled_levels()["courtyard"].read_bytes()[:1500]


@given(st.integers(0, len(SAMPLE)), st.integers(0, 40), st.binary(max_size=8))
def test_any_damage_ends_in_a_message_with_a_line(start, length, junk):
    with pytest.raises(UserError, match=r"^x(:\d+)?: "):
        read_entities(SAMPLE[:start] + junk + SAMPLE[start + length :] + b"\n{", MapReporter("x"))
