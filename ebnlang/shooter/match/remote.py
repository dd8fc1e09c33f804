"""A match on a Gamebots server, scored from what the server tells our one bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ebnlang.agent.faults import Reporter
from ebnlang.agent.registry import Registry
from ebnlang.engine.mind import Mind
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.address import parse_address
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.match.local import Entrant
from ebnlang.shooter.match.match import Match, Result, Seat, Standing

LONGEST_GAP_SECONDS = 600.0  # between batches; a longer one is a bad timestamp, not play


class RemoteMatch(Match):
    def __init__(self, client: Client, agent: BotAgent, name: str) -> None:
        self.seats = [Seat(name, agent)]
        self._client = client
        self._agent = agent
        self._ours = Score(name, NO_TEAM)
        self._scores: dict[str, Score] = {}  # by id, on this map
        self._earlier: list[Score] = []  # the others', on the maps before
        self._team_scores: dict[int, int] = {}
        self._played = 0.0
        self._last_batch: float | None = None

    @property
    def seconds(self) -> float:
        return round(self._played, 2)

    def step(self) -> None:
        messages = self._client.receive()
        commands = self._agent.react(messages)
        for message in messages:
            self._keep_score(message)
        if not self.is_over:
            self._client.send(commands)

    def result(self) -> Result:
        ours = Standing(self._ours, dict(self._agent.selections.most_common()))
        others = [Standing(score, {}) for score in self._others()]
        return Result(self.seconds, [ours, *others], self._team_scores)

    def _others(self) -> list[Score]:
        """Ids change with the map, so scores are added up across maps by name."""
        others = [replace(score) for score in self._scores.values() if score is not self._ours]
        by_name = {score.name: score for score in others}
        for earlier in self._earlier:
            if score := by_name.get(earlier.name):
                score.kills += earlier.kills
                score.suicides += earlier.suicides
                score.deaths += earlier.deaths
                score.hits += earlier.hits
            else:
                others.append(earlier)
        return others

    def _player(self, id: str) -> Score:
        return self._scores.setdefault(id, Score(id, NO_TEAM))

    def _keep_score(self, message: m.Message) -> None:
        match message:
            case m.GameInfo():  # a new map has a clock and ids of its own
                self._earlier, self._scores, self._last_batch = self._others(), {}, None
            case m.End():
                gap = 0.0 if self._last_batch is None else message.time - self._last_batch
                self._played += gap if 0 < gap < LONGEST_GAP_SECONDS else 0.0
                self._last_batch = message.time
            case m.SelfState():
                self._scores[message.id] = self._ours
                self._ours.name, self._ours.team = message.name or self._ours.name, message.team
            case m.PlayerSeen():
                player = self._player(message.id)
                player.name, player.team = message.name or player.name, message.team
            case m.GameState():
                self._team_scores = dict(message.team_scores) or self._team_scores
            case m.Hit():
                self._ours.hits += self._scores.get(message.id) is not self._ours
            case m.Damaged(instigator=str(attacker)) if self._player(attacker) is not self._ours:
                self._player(attacker).hits += 1
            case m.Killed() if self._player(message.id) is not self._ours:
                self._count_death(self._player(message.id), message.killer)
            case m.Died():
                self._count_death(self._ours, message.killer)
            case m.GameOver():
                self.is_over = True

    def _count_death(self, victim: Score, killer: str | None) -> None:
        victim.deaths += 1
        if killer and self._player(killer) is not victim:
            self._player(killer).kills += 1
        else:
            victim.suicides += 1


@contextmanager
def join_server(
    address: str,
    entrant: Entrant,
    registry: Registry,
    seed: int,
    password: str | None,
    note: Reporter,
    report: Reporter,
) -> Iterator[RemoteMatch]:
    """`note` takes news of the connection, and `report` the faults of the bot's functions."""
    network, team, name = entrant
    name = name or network.name
    agent = BotAgent(network, registry, seed, report)
    Mind(network).step({})  # any kernel is compiled now, not while the bot is shot at
    with Client(*parse_address(address), name, team, password, note) as client:
        yield RemoteMatch(client, agent, name)
