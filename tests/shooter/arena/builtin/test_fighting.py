import pytest

from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

WEST = 32_768


def test_a_kill_is_told_scored_and_followed_by_a_new_life(play):
    killer, victim, witness = play.add(0, 0), play.add(150, 0), play.add(0, -300)
    killer.do(c.Shoot(target=victim.id))
    play.run(5, until=lambda: victim.score.deaths)
    assert victim.got(m.Damaged) == [m.Damaged(25, "shot", killer.id)] * 4
    assert killer.got(m.Hit) == [m.Hit(victim.id, 25, "shot")] * 4
    assert victim.got(m.Died) == [m.Died(killer.id, "shot")]
    assert witness.got(m.Killed) == killer.got(m.Killed) == [m.Killed(victim.id, killer.id, "shot")]
    assert (killer.score.score, killer.me.ammo) == (1.4, 26)
    assert dict(witness.sees(m.GameState)[0].player_scores)[killer.id] == 1
    play.run(0.9)
    assert not victim.got(m.Begin)
    play.run(0.15)
    assert (victim.me.health, victim.me.weapon, victim.me.ammo) == (100, "Enforcer", 30)
    assert [added.class_name for added in victim.got(m.InventoryAdded)] == [
        "ImpactHammer",
        "Enforcer",
    ]


def test_two_can_kill_each_other(play):
    one, two = play.add(0, 0), play.add(100, 0, yaw=WEST)
    one.do(c.Shoot(target=two.id))
    two.do(c.Shoot(target=one.id))
    play.run(2)
    assert (one.score.kills, two.score.kills) == (1, 1)


def test_a_wall_stops_shots_and_blasts(play):
    bot, hidden = play.add(-400, 650), play.add(70, 650)
    bot.do(c.Shoot(play.at(70, 650), hidden.id))
    play.run(2)
    bot.arm("UT_Eightball")
    bot.do(c.ChangeWeapon("Best"))
    play.run(3)
    assert m.NoiseHeard(bot.id, "Explosion") in hidden.heard
    assert hidden.me.health == 100


def hits_in_a_hundred_shots(start, runs):
    hits = 0
    for seed in range(100):
        play = start(seed=seed)
        bot, target = play.add(-250, 0), play.add(250, -100 * runs)
        target.do(c.RunTo(play.at(250, 300 * runs)))
        play.run(0.25)
        bot.do(c.Shoot(target=target.id))
        play.run()
        hits += bot.score.hits
    return hits


def test_aim_can_miss_and_misses_a_runner_more(start):
    assert 80 < hits_in_a_hundred_shots(start, runs=False) < 100
    assert 25 < hits_in_a_hundred_shots(start, runs=True) < 55


@pytest.mark.parametrize(
    ("weapon", "alt", "shots", "damage"),
    [
        ("Enforcer", False, 8, (25, 25)),
        ("Enforcer", True, 12, (25, 25)),
        ("ShockRifle", False, 4, (60, 60)),
        ("ShockRifle", True, 4, (82, 82)),
        ("Minigun2", False, 24, (13, 21)),
        ("Minigun2", True, 39, (13, 21)),
        ("UT_FlakCannon", False, 5, (48, 192)),
        ("UT_FlakCannon", True, 4, (105, 105)),
        ("UT_Eightball", False, 4, (112, 112)),
    ],
)
def test_rates_and_damage(play, weapon, alt, shots, damage):
    bot, target = play.add(-200, 0), play.add(100, 0)
    bot.arm(weapon)
    play.run(0.5)
    ammo = bot.me.ammo
    bot.do(c.Shoot(target=target.id, alt=alt))
    play.run(3.1)
    assert ammo - bot.me.ammo == shots
    assert damage[0] <= bot.got(m.Hit)[0].damage <= damage[1]
    assert bot.me.alt_firing == alt


@pytest.mark.parametrize("dodges", [False, True])
def test_a_rocket_is_announced_and_can_be_dodged(play, dodges):
    bot, target = play.add(-500, 0), play.add(400, 0)
    bot.arm("UT_Eightball")
    play.run(0.5)
    bot.do(c.Shoot(target=target.id))
    play.run()
    bot.do(c.StopShoot())
    (warning,) = target.got(m.ProjectileComing)
    assert warning.seconds_left == pytest.approx(1, abs=0.05)
    assert warning.direction.direction.x < -0.99
    if dodges:
        target.do(c.RunTo(play.at(400, -400)))
    play.run(1.5)
    assert bool(target.got(m.Damaged)) != dodges


def test_a_rocket_at_the_feet_is_suicide(play):
    bot = play.add(-40, 650)
    bot.arm("UT_Eightball")
    bot.do(c.Shoot())
    play.run(3, until=lambda: bot.score.deaths)
    assert bot.got(m.Died) == [m.Died(bot.id, "RocketDeath")]
    assert (bot.score.frags, bot.score.hits) == (-1, 0)


@pytest.mark.parametrize(("alt", "damage"), [(False, 135), (True, 30)])
def test_the_hammer_strikes_only_within_reach(play, alt, damage):
    bot, target = play.add(0, 0), play.add(200, 0)
    bot.do(c.ChangeWeapon(f"{bot.id}.ImpactHammer"), c.Shoot(target=target.id, alt=alt))
    play.run(3)
    assert not bot.got(m.Hit)
    bot.do(c.RunTo(target=target.id))
    play.run(1)
    assert bot.got(m.Hit)[0] == m.Hit(target.id, damage, "impact")


def test_an_empty_weapon_is_put_away_and_cannot_be_chosen(play):
    bot = play.add(0, 0)
    bot.do(c.Shoot())
    play.run(13)
    bot.do(c.StopShoot(), c.ChangeWeapon("enforcer"), c.ChangeWeapon("ShockRifle"))
    assert bot.got(m.WeaponChanged)[-1].class_name == "ImpactHammer"
    play.run()
    assert bot.me.weapon == "ImpactHammer"


@pytest.mark.parametrize(
    ("piece", "health", "armor"),
    [("ThighPads", 87, 38), ("Armor2", 93, 82), ("UT_ShieldBelt", 100, 125)],
)
def test_armor_takes_its_share(play, piece, health, armor):
    bot, target = play.add(0, 0), play.add(100, 0)
    target.arm(piece)
    bot.do(c.Shoot(target=target.id))
    play.run()
    assert (target.me.health, target.me.armor) == (health, armor)
