"""Matches in the real game, with every message and command written out and read back."""

from contextlib import closing

import pytest

import ebnlang
from ebnlang.shooter.arena.tcp.server import DIALECTS
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.lines import parse
from ebnlang.shooter.gamebots.values import read_vector
from ebnlang.shooter.level.loading import load_level
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.open_game import open_game
from ebnlang.shooter.match.remote import RemoteMatch
from tests.shooter.arena.tcp.ut2004 import strict
from tests.shooter.gamebots.reading import read_all
from tests.shooter.match.piped import PipedClient


class ThroughBytes:
    def __init__(self, game):
        self._game = game

    def __getattr__(self, name):
        return getattr(self._game, name)

    def obey(self, player, command):
        [read] = read_all(ut99.read_command, ut99.write_commands([command]))
        self._game.obey(player, read)

    def take_messages(self, player):
        messages = self._game.take_messages(player)
        read = read_all(ut99.read_message, ut99.write_messages(messages))
        assert read == messages
        return read


def story_of(game, seconds):
    entrants = [Entrant(ebnlang.load(name)) for name in ("veteran", "reactive") * 2]
    story = []

    def observe(match):
        story.append(([seat.agent.cycle for seat in match.seats], game.scene().players))

    with closing(game):
        return story, LocalMatch(game, entrants, standard_registry()).play(seconds, [observe])


@pytest.mark.parametrize(("mode", "seconds"), [("dm", 30), ("tdm", 5), ("ctf", 10), ("dom", 10)])
def test_bytes_give_the_same_match_as_typed_messages(mode, seconds):
    story, result = story_of(open_game(mode=mode), seconds)
    assert story_of(ThroughBytes(open_game(mode=mode)), seconds) == (story, result)
    assert mode != "dm" or any(score.kills for score, _ in result.players)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_same_veteran_kills_in_either_dialect_and_keeps_a_true_score(dialect):
    registry, game = standard_registry(), open_game()
    arena = LocalMatch(game, [Entrant(ebnlang.load("reactive"))], registry)
    client = PipedClient(arena, dialect, "veteran")
    match = RemoteMatch(client, BotAgent(ebnlang.load("veteran"), registry), "veteran")
    theirs, ours = game.scores().values()
    while not (ours.kills >= 2 and ours.deaths):
        assert match.seconds < 600
        match.step()
    assert [score for score, _ in match.result().players] == [ours, theirs]
    if dialect == "ut2004":
        strict.check(client.heard)


def test_the_handshake_marks_every_spawn_of_the_level():
    match = LocalMatch(open_game("courtyard"), [], standard_registry())
    nodes = (parse(line)[1] for line in PipedClient(match, "ut2004", "Me").heard)
    marked = [read_vector(node["location"]) for node in nodes if "playerstart" in node]
    spawns = load_level("courtyard").spawns
    assert len(marked) == len(spawns) > 1
    assert all(at.distance_to(spawn.location) < 1 for at, spawn in zip(marked, spawns, strict=True))
