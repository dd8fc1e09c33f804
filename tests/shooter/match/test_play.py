"""Whole matches in the built-in arena, judged by what was selected."""

from functools import cache
from itertools import groupby

import pytest

import ebnlang
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.shooter.match.open_game import open_game

LEVELS = ["courtyard", "gallery", "warren"]
MOVED = 60


class Watcher:
    def __init__(self):
        self.lives = [[]]  # the first bot's selections, cycle by cycle
        self.anchors = {}
        self.longest_stay = 0

    def __call__(self, match):
        for name, agent in match.seats:
            place, since = self.anchors.setdefault(name, (agent.bot.location, match.seconds))
            if agent.bot.location.distance_to(place) > MOVED:
                del self.anchors[name]
            self.longest_stay = max(self.longest_stay, match.seconds - since)
        if cycle := match.seats[0].agent.cycle:
            if cycle.fresh:
                self.lives.append([])
            self.lives[-1].append(set(cycle.states))

    def saw_in_one_life(self, *chain):
        def has_chain(life):
            rest = (selected for selected, _ in groupby(life))
            return all(any(link <= selected for selected in rest) for link in chain)

        return any(map(has_chain, self.lives))


def play(level, seed, seconds, nets=("veteran", "reactive")):
    ours, *theirs = map(ebnlang.load, nets)
    faults, watcher = [], Watcher()
    game = open_game(level=level, seed=seed)
    match = LocalMatch(
        game, line_up([ours], theirs, "dm"), standard_registry(), seed, faults.append
    )
    result = match.play(seconds, [watcher])
    assert faults == []
    return result, watcher


@cache
def five_minutes(level):
    return play(level, LEVELS.index(level), 300)


@pytest.mark.parametrize("level", LEVELS)
def test_both_score_and_neither_is_stuck(level):
    result, watcher = five_minutes(level)
    assert all(standing.score.kills > 0 for standing in result.players)
    assert watcher.longest_stay < 10


@pytest.mark.parametrize("level", LEVELS)
def test_the_veteran_goes_through_the_chains_of_the_thesis(level):
    _, watcher = five_minutes(level)
    assert watcher.saw_in_one_life({"Explore"}, {"GoToEnemy", "ShootEnemy"}, {"FinalizeWithHammer"})
    assert watcher.saw_in_one_life(
        {"GoToKnownMedKit"}, {"GoToMedKitInSight"}, {"GetReachableMedKit"}
    )
    assert watcher.saw_in_one_life({"ShootEnemy", "Dodge"})


def test_a_seed_repeats_a_match_and_another_does_not():
    first, again, other = (play("gallery", seed, 30)[0] for seed in (5, 5, 6))
    assert first == again != other


def test_every_character_fights_without_a_fault():
    nets = ("novice", "coward", "samurai", "berserker", "hothead", "fsm")
    result, _ = play("courtyard", 0, 90, nets)
    assert all(standing.score.hits > 0 for standing in result.players)


def test_the_standard_functions_leave_a_bots_memory_to_its_user():
    entrants = line_up([ebnlang.load("champion")], [ebnlang.load("tactician")], "dm")
    match = LocalMatch(open_game(level="courtyard"), entrants, standard_registry())
    match.play(3)
    for _, agent in match.seats:
        assert agent.bot.standard_memory and agent.bot.memory == {}
