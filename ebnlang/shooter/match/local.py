"""A match in this process, in lockstep: the game waits for the bots, so a seed repeats it."""

from collections.abc import Sequence
from typing import NamedTuple

from ebnlang.agent.faults import Reporter, report_to_stderr
from ebnlang.agent.registry import Registry
from ebnlang.link.network import Network
from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.teams import TEAMS
from ebnlang.shooter.gamebots.commands import Init
from ebnlang.shooter.match.match import Match, Result, Seat, Standing


class Entrant(NamedTuple):
    network: Network
    team: int | None = None
    name: str | None = None  # by default, the network's


def sides(mode: str) -> tuple[int | None, int | None]:
    """Our team and theirs."""
    return (None, None) if mode == "dm" else TEAMS


def line_up(
    ours: Sequence[Network], theirs: Sequence[Network], mode: str, name: str | None = None
) -> list[Entrant]:
    """`name` is for the first of ours."""
    red, blue = sides(mode)
    allies = [Entrant(each, red, None if place else name) for place, each in enumerate(ours)]
    return allies + [Entrant(each, blue) for each in theirs]


class LocalMatch(Match):
    game: Game

    def __init__(
        self,
        game: Game,
        entrants: Sequence[Entrant],
        registry: Registry,
        seed: int = 0,
        report: Reporter = report_to_stderr,
    ) -> None:
        self.game = game
        self.agents: dict[str, BotAgent] = {}  # by player id
        self._ticks = 0
        for place, (network, team, name) in enumerate(entrants):
            agent = BotAgent(network, registry, f"{seed}/{place}", report)
            self.agents[game.join(Init(name or network.name, team))] = agent
            agent.react([game.info()])
        scores = game.scores()
        self.seats = [Seat(scores[player].name, agent) for player, agent in self.agents.items()]

    @property
    def seconds(self) -> float:
        return self._ticks / BATCHES_PER_SECOND

    def step(self) -> None:
        self.game.tick()
        self.respond()

    def respond(self) -> None:
        """Let our bots answer the last tick. A server that keeps the time calls this itself."""
        game = self.game
        self._ticks += 1
        self.is_over = game.is_over
        # Take all messages before obeying any command, so that no bot gains from joining later.
        heard = [game.take_messages(player) for player in self.agents]
        for (player, agent), messages in zip(self.agents.items(), heard, strict=True):
            for command in agent.react(messages):
                game.obey(player, command)

    def result(self) -> Result:
        scores = self.game.scores()
        ours = [
            Standing(scores[player], dict(agent.selections.most_common()))
            for player, agent in self.agents.items()
        ]
        others = [Standing(score, {}) for id, score in scores.items() if id not in self.agents]
        return Result(self.seconds, ours + others, self.game.scene().team_scores)
