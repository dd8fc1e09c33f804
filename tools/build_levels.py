"""Draws the bundled levels. Run `python -m tools.build_levels` to write levels/*.map again."""

from ebnlang.source.bundled import bundled_folder
from ebnlang.source.files import write_whole
from tools.blueprint import Blueprint

MED_BOX, VIAL, HEALTH_PACK = "item_health", "item_health_small", "item_health_mega"
LIGHT_ARMOR, HEAVY_ARMOR = "item_armor_combat", "item_armor_body"
SHOCK_RIFLE, CORES = "weapon_railgun", "ammo_slugs"
MINIGUN, BULLETS = "weapon_chaingun", "ammo_bullets"
FLAK_CANNON, SHELLS = "weapon_shotgun", "ammo_shells"
ROCKET_LAUNCHER, ROCKETS = "weapon_rocketlauncher", "ammo_rockets"


def courtyard() -> Blueprint:
    """A yard around a monument, with a cloister to the north and the south."""
    plan = Blueprint("Courtyard")
    plan.room((-704, 704), (-448, 448), (0, 320))
    plan.box((-96, 96), (-96, 96), (0, 192))
    for degrees, weapon, ammo, terrace_weapon, terrace_ammo, armor in (
        (0, FLAK_CANNON, SHELLS, SHOCK_RIFLE, CORES, LIGHT_ARMOR),
        (180, ROCKET_LAUNCHER, ROCKETS, MINIGUN, BULLETS, HEAVY_ARMOR),
    ):
        with plan.turned(degrees):
            plan.room((-704, 704), (480, 672), (0, 160))
            for arch in ((-640, -448), (-96, 96), (448, 640)):
                plan.room(arch, (448, 480), (0, 128))
            plan.box((512, 704), (-128, 128), (0, 48))
            plan.stairs((416, 512), (-128, 128), (0, 48), along="x")
            plan.ramp((512, 704), (256, 128), (0, 48), along="y")
            plan.ramp((512, 704), (-256, -128), (0, 48), along="y")
            plan.box((256, 320), (192, 256), (0, 320))
            plan.box((-352, -256), (192, 288), (0, 96))

            plan.spawn(608, 352, angle=180)
            plan.spawn(-608, 352)
            plan.spawn(-160, 576)
            plan.spawn(160, 352, angle=180)
            plan.put(MED_BOX, 640, 608)
            plan.put(MED_BOX, -640, 608)
            plan.put(MED_BOX, 0, 176)
            plan.put(BULLETS, -448, 352)
            plan.put(weapon, 288, 592)
            plan.put(ammo, 384, 592)
            plan.put(armor, -320, 592)
            plan.put(terrace_weapon, 624, 0, 48)
            plan.put(terrace_ammo, 624, 80, 48)
    return plan


def gallery() -> Blueprint:
    """A hall with a balcony all round and a bridge across, reached by stairs and ramps."""
    plan = Blueprint("Gallery")
    upper, slab = 160, (144, 160)
    plan.room((-768, 768), (-576, 576), (0, 400))
    plan.box((-96, 96), (-384, 384), slab)
    plan.put(HEALTH_PACK, 0, 0, upper)
    plan.put(ROCKET_LAUNCHER, 0, 0)
    for degrees, weapon, ammo, upper_weapon, upper_ammo, armor in (
        (0, FLAK_CANNON, SHELLS, SHOCK_RIFLE, CORES, LIGHT_ARMOR),
        (180, MINIGUN, BULLETS, SHOCK_RIFLE, CORES, HEAVY_ARMOR),
    ):
        with plan.turned(degrees):
            plan.box((-768, 768), (384, 576), slab)
            plan.box((576, 768), (-384, 384), slab)
            plan.box((288, 352), (128, 192), (0, 400))
            plan.box((-352, -288), (128, 192), (0, 400))
            # A stairwell behind the long wall, and a ramp behind the short one.
            plan.room((-416, 416), (608, 768), (0, 320))
            plan.room((-416, -224), (576, 608), (0, 128))
            plan.room((224, 416), (576, 608), (upper, 288))
            plan.stairs((-160, 160), (608, 768), (0, upper), along="x")
            plan.box((160, 416), (608, 768), (0, upper))
            plan.room((800, 960), (-416, 416), (0, 320))
            plan.room((768, 800), (224, 416), (0, 128))
            plan.room((768, 800), (-416, -224), (upper, 288))
            plan.ramp((800, 960), (192, -192), (0, upper), along="y")
            plan.box((800, 960), (-416, -192), (0, upper))

            plan.spawn(672, 480, angle=180)
            plan.spawn(-672, 480)
            plan.spawn(-448, 480, upper)
            plan.spawn(672, 192, upper, angle=270)
            plan.put(MED_BOX, 0, 496)
            plan.put(MED_BOX, 880, 336)
            plan.put(MED_BOX, 320, 688, upper)
            plan.put(VIAL, -672, 480, upper)
            plan.put(VIAL, -608, 480, upper)
            plan.put(BULLETS, -320, 688)
            plan.put(ROCKETS, 0, 256)
            plan.put(weapon, 672, 0)
            plan.put(ammo, 672, -96)
            plan.put(armor, 880, -320, upper)
            plan.put(upper_weapon, 672, 480, upper)
            plan.put(upper_ammo, 576, 480, upper)
    return plan


def warren() -> Blueprint:
    """Four corner rooms in a ring of corridors, with passages to a sunken hall in the middle."""
    plan = Blueprint("Warren")
    plan.room((-256, 256), (-256, 256), (-48, 224))
    plan.box((-48, 48), (-48, 48), (-48, 224))
    plan.put(HEAVY_ARMOR, 160, 160, -48)
    plan.put(HEALTH_PACK, -160, -160, -48)
    for degrees, weapon, ammo in (
        (0, SHOCK_RIFLE, CORES),
        (90, FLAK_CANNON, SHELLS),
        (180, MINIGUN, BULLETS),
        (270, ROCKET_LAUNCHER, ROCKETS),
    ):
        with plan.turned(degrees):
            plan.room((352, 800), (352, 800), (0, 192))
            plan.box((544, 608), (544, 608), (0, 192))
            plan.room((-352, 352), (448, 608), (0, 144))
            plan.room((-80, 80), (256, 448), (-48, 144))
            plan.stairs((-80, 80), (352, 448), (-48, 0), along="y")
            plan.room((96, 256), (608, 736), (0, 128))

            plan.spawn(720, 432, angle=180)
            plan.spawn(-224, 528)
            plan.put(MED_BOX, 176, 672)
            plan.put(BULLETS, 0, 544)
            plan.put(VIAL, 416, 416)
            plan.put(weapon, 720, 720)
            plan.put(ammo, 432, 720)
    return plan


def bastions() -> Blueprint:
    """Two bases, each with a gate and two side passages, across a field."""
    plan = Blueprint("Bastions")
    plan.room((-640, 640), (-640, 640), (0, 384))
    plan.box((-64, 64), (-160, 160), (0, 192))
    for degrees, colour in ((180, "red"), (0, "blue")):
        with plan.turned(degrees):
            plan.box((288, 384), (288, 384), (0, 112))
            plan.box((288, 384), (-384, -288), (0, 112))
            plan.room((640, 896), (-96, 96), (0, 160))
            plan.room((896, 1600), (-384, 384), (0, 256))
            plan.box((1056, 1088), (-128, 128), (0, 256))
            for side in (1, -1):
                plan.room((640, 1280), (448 * side, 608 * side), (0, 144))
                plan.room((1120, 1280), (384 * side, 448 * side), (0, 144))
                plan.put(MED_BOX, 864, 528 * side)
                plan.put(BULLETS, 976, 304 * side)
                for x, y in ((1520, 304), (1200, 240)):
                    plan.spawn(x, y * side, angle=180, classname=f"team_CTF_{colour}spawn")
            plan.box((1408, 1600), (-128, 128), (0, 32))
            plan.stairs((1344, 1408), (-128, 128), (0, 32), along="x")
            plan.put(f"team_CTF_{colour}flag", 1504, 0, 32)

            plan.spawn(1360, 304, angle=180)
            plan.spawn(544, 528, angle=180)
            plan.spawn(544, -528, angle=180)
            plan.put(MED_BOX, 160, 0)
            plan.put(LIGHT_ARMOR, 768, 0)
            plan.put(MINIGUN, 1168, 0)
            plan.put(SHOCK_RIFLE, 1200, 528)
            plan.put(CORES, 1104, 528)
            plan.put(FLAK_CANNON, 1200, -528)
            plan.put(SHELLS, 1104, -528)
            plan.put(ROCKET_LAUNCHER, 0, 544)
            plan.put(ROCKETS, 96, 544)
    return plan


def crossroads() -> Blueprint:
    """A point on a dais where two streets cross, and one in a hall at each end of the main one."""
    plan = Blueprint("Crossroads")
    plan.room((-384, 384), (-384, 384), (0, 320))
    plan.box((-96, 96), (-96, 96), (0, 16))
    plan.put("domination_point", 0, 0, 16, message="Cross")
    for degrees, name, weapon, ammo in (
        (0, "East", FLAK_CANNON, SHELLS),
        (180, "West", ROCKET_LAUNCHER, ROCKETS),
    ):
        with plan.turned(degrees):
            plan.box((192, 256), (192, 256), (0, 320))
            plan.box((-256, -192), (192, 256), (0, 320))
            plan.room((384, 832), (-96, 96), (0, 192))
            plan.room((832, 1408), (-288, 288), (0, 256))
            plan.box((976, 1008), (-112, 112), (0, 256))
            plan.put("domination_point", 1248, 0, message=name)
            # The cross street leads to a lodge, from which a lane runs to each hall.
            plan.room((-96, 96), (384, 576), (0, 192))
            plan.room((-288, 288), (576, 896), (0, 224))
            for side in (1, -1):
                plan.room((288 * side, 1200 * side), (608, 768), (0, 144))
                plan.room((1040, 1200), (288 * side, 608 * side), (0, 144))
                plan.spawn(192 * side, 816, angle=270)
                plan.spawn(672 * side, 688, angle=90 - 90 * side)
                plan.put(MED_BOX, 1120 * side, 688)
                plan.put(BULLETS, 448 * side, 688)
            plan.put(MED_BOX, 320, 320)
            plan.put(LIGHT_ARMOR, 608, 0)
            plan.put(MINIGUN, 0, 816)
            plan.put(SHOCK_RIFLE, -320, 320)
            plan.put(CORES, 0, 480)
            plan.put(weapon, 1328, 208)
            plan.put(ammo, 1328, -208)
    return plan


LEVELS = (courtyard, gallery, warren, bastions, crossroads)

if __name__ == "__main__":
    for draw in LEVELS:
        write_whole(bundled_folder("levels") / f"{draw.__name__}.map", draw().text())
