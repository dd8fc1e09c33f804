"""The lab plays a game that is no shooter."""

from msgspec import Struct

from ebnlang.agent import action, measure
from ebnlang.agent.registry import Registry
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.game_interface import Level, Scoring
from ebnlang.lab.schedule import Setup
from ebnlang.lab.scripts import Scripts
from tests.lab.yard import side

BIDDER = "Goal condition Won strength {} endGoal Module action Bid effects Won endModule"


class Bid(Struct):
    score: float


class Auction:
    """Each side scores the strength of its goal."""

    is_solo = False

    def __init__(self):
        self.scoring = Scoring(Bid, "score", "score")
        self.settings = {}

    def registry(self, own):
        return Registry(own, [action("Bid")(lambda _: None), measure("Won")(lambda _: 0)])

    def prepare(self, level, players, warn):
        pass

    def play(self, teams, level, seed, registry, report):
        return [Bid(network.goals[0].strength) for [network] in teams]


def test_another_game_is_played_and_resumed(tmp_path, played):
    setup = Setup(Auction(), (Level("hall", b""),), 0, Scripts.read([]))
    pair = side("keen", BIDDER.format(0.75)), side("shy", BIDDER.format(0.25))
    options = RunOptions(workers=1, state=tmp_path / "state")
    [series] = play_pairs([pair], setup, 4, options)
    assert (series.wins, series.difference().mean) == (4, 0.5)
    assert play_pairs([pair], setup, 4, options) == [series]
    assert len(played) == 4
