"""Team Deathmatch, and the limit of frags."""

import pytest

from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.source.errors import UserError

PIT = (0, -850, -300)


def kill(play, killer, victim):
    killer.put(0, 0)
    victim.put(200, 0)
    play.run()
    killer.do(c.Shoot(target=victim.id))
    play.run(5, until=lambda: victim.got(m.Died))
    killer.do(c.StopShoot())


def jump_into_the_pit(play, bot):
    bot.put(*PIT)
    play.run(2, until=lambda: bot.got(m.Died))


def team_scores(play):
    return play.game.scene().team_scores


def test_a_team_scores_its_kills_less_its_suicides_and_keeps_those_of_a_leaver(start):
    play = start("tdm")
    red, blue, mate = play.add(team=0), play.add(team=1), play.add(-500, 300, team=0)
    kill(play, red, blue)
    assert mate.sees(m.GameState)[0].team_scores == ((0, 1), (1, 0))
    jump_into_the_pit(play, blue)
    assert team_scores(play) == {0: 1, 1: -1}
    play.game.leave(play.puppets.pop(0).id)
    play.run()
    assert team_scores(play) == {0: 1, 1: -1}


def test_a_teammate_cannot_be_killed(start):
    play = start("tdm")
    red, mate = play.add(team=0), play.add(team=0)
    kill(play, red, mate)
    assert red.me.ammo < 25 and mate.me.health == 100
    assert team_scores(play) == {0: 0, 1: 0}


@pytest.mark.parametrize(
    ("mode", "told"), [("dm", ("BotDeathMatchPlus", 2, None)), ("tdm", ("BotTeamGame", None, 2))]
)
def test_the_limit_is_a_players_or_a_teams(start, mode, told):
    play = start(mode, frags=2)
    info = play.game.info()
    assert (info.game_type, info.frag_limit, info.goal_team_score) == told
    red, mate, blue = play.add(team=0), play.add(-500, 300, team=0), play.add(team=1)
    kill(play, red, blue)
    assert not play.game.is_over
    red.put(-500, 300)
    kill(play, mate, blue)
    assert blue.score.deaths == 2 and play.game.is_over == (mode == "tdm")


def test_a_suicide_sets_the_limit_back(start):
    play = start(frags=1)
    one, other = play.add(), play.add(-500, 300)
    jump_into_the_pit(play, one)
    kill(play, one, other)
    assert one.score.kills == 1 and not play.game.is_over
    kill(play, one, other)
    assert play.game.is_over


def test_frags_end_no_other_mode(start):
    with pytest.raises(UserError, match="only dm and tdm"):
        start("ctf", frags=3)
