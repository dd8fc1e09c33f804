import pytest

from ebnlang.shooter.arena.doom.roster import Death, Roster
from tests.shooter.arena.doom.made_up import body, frame


def update(roster, numbers, *notices, **frags):
    rivals = {number: body(number) for number in numbers}
    frags = {"Guest": 0, "Conan": 0, "Rambo": 0} | frags
    return roster.update(frame(rivals=rivals, notices=list(notices), frags=frags))


def numbers(roster):
    return {name: thing.number for name, thing in roster.bodies.items()}


@pytest.fixture
def roster():
    roster = Roster()
    update(roster, [1, 2])
    return roster


def test_a_name_follows_its_player_into_a_new_body(roster):
    deaths = update(roster, [2], "Conan was ventilated by Guest's minigun.", Guest=1)
    assert deaths == [Death("Conan", "Guest", "Minigun2")]
    update(roster, [2, 7], Guest=1)
    assert numbers(roster) == {"Conan": 7, "Rambo": 2}
    assert (roster.scores["Guest"].frags, roster.scores["Conan"].deaths) == (1, 1)


def test_a_suicide_costs_a_frag(roster):
    assert update(roster, [1], "Rambo killed himself.", Rambo=-1) == [Death("Rambo", None, "")]
    assert (roster.scores["Rambo"].kills, roster.scores["Rambo"].frags) == (0, -1)


def test_a_barrel_counts_for_whoever_gained_the_frag(roster):
    assert update(roster, [1], "Rambo went boom.", Conan=1) == [Death("Rambo", "Conan", "")]


def test_a_death_sorts_out_two_who_were_taken_for_each_other(roster):
    update(roster, [2], "Rambo was beaten up by Guest.", Guest=1)
    assert numbers(roster) == {"Conan": 2}


def test_other_notices_are_no_deaths(roster):
    assert update(roster, [1, 2], "Conan joined the game", "Got the minigun!") == []
