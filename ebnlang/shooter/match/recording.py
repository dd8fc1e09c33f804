"""An observer that turns each step of a match into a trace's Step."""

from collections.abc import Iterable

from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.things import Player
from ebnlang.shooter.common.scene import FLAG, POINT, PlayerView, Scene, ThingView
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.match.match import Match
from ebnlang.shooter.match.trace_part import Activity, ShooterPart
from ebnlang.trace.recording import Sink
from ebnlang.trace.records import Header, Step, Turn

# The class of a path node, which appears only in the scene of a bot on a server.
NODE = "Node"
# Gamebots does not tell a bot the health of others.
UNKNOWN_HEALTH = -1


def header_of(match: Match, place: str = "a server") -> Header:
    """`place` stands in for the level's name on a server."""
    game, part = match.game, ShooterPart([])
    if game:
        nodes = [Vector(*map(round, node.location)) for node in game.map_nodes()]
        part = ShooterPart(game.floors(), nodes)
    return Header(
        game.info().level if game else place,
        [seat.name for seat in match.seats],
        [seat.agent.network for seat in match.seats],
        part,
    )


class Recorder:
    """It must run before any observer that reloads, to record the network that made the cycle."""

    def __init__(self, match: Match, sinks: Iterable[Sink]) -> None:
        self._sinks = tuple(sinks)
        self._bots = [_TurnRecorder(seat.agent) for seat in match.seats]
        self._network = match.seats[0].agent.network

    def __call__(self, match: Match) -> None:
        turns = [bot.turn() for bot in self._bots]
        ours = turns[0]
        if match.game:
            scene = match.game.scene()
        elif ours.inputs is not None or ours.activity.events or ours.network is not self._network:
            scene = _known_scene(match, ours, self._bots[0].is_alive)
            self._network = ours.network
        else:
            return  # nothing came from the server
        step = Step(match.seconds, turns, scene)
        for sink in self._sinks:
            sink(step)


class _TurnRecorder:
    def __init__(self, agent: BotAgent) -> None:
        self._agent = agent
        self._events_recorded = 0
        self.is_alive = False

    def turn(self) -> Turn:
        agent = self._agent
        bot, cycle = agent.bot, agent.cycle
        # Events pile up until the next cycle, but a death belongs to the step that it happened in.
        events = bot.events[self._events_recorded :]
        if cycle is None:
            self._events_recorded += len(events)
            self.is_alive &= all(event.kind != "died" for event in events)
            return Turn(bot.id, agent.network, False, None, {}, Activity((), events))
        self._events_recorded, self.is_alive = 0, True
        _, fresh, inputs, states, commands = cycle
        named = [(type(command).__name__, command) for command in commands] if commands else ()
        sees = [
            each.id for each in bot.players + bot.items + bot.flags + bot.points if each.visible
        ]
        activity = Activity(named, events, bot.route[:], sees)
        return Turn(bot.id, agent.network, fresh, inputs, states, activity)


def _known_scene(match: Match, turn: Turn, is_alive: bool) -> Scene:
    """The game as our one bot knows it."""
    name, agent = match.seats[0]
    bot, result = agent.bot, match.result()
    frags = {score.name: score.frags for score, _ in reversed(result.players)}
    body = bot.location, bot.rotation.yaw, bot.health * is_alive, bot.armor, bot.weapon
    us = PlayerView(bot.id, name, bot.team, *body, result.players[0].score.frags)
    others = {player.id: _seen_player(player, frags) for player in bot.players if player.visible}
    shots = [
        (bot.location, others[event.who].location)
        for event in turn.activity.events
        if event.kind in ("hit", "damaged") and event.who in others
    ]
    players = [us, *others.values()] if bot.id else []
    return Scene(players, _known_things(bot), shots, dict(result.team_scores))


def _seen_player(player: Player, frags: dict[str, int]) -> PlayerView:
    name = player.name or player.id
    body = player.location, Rotation.along(player.facing).yaw, UNKNOWN_HEALTH, 0, player.weapon
    return PlayerView(player.id, name, player.team, *body, frags.get(name, 0))


def _known_things(bot: Bot) -> list[ThingView]:
    now = bot.time
    return [
        *(ThingView(each.id, NODE, each.location, True, NO_TEAM) for each in bot.places),
        *(
            ThingView(each.id, each.class_name, each.location, each.due_at <= now, NO_TEAM)
            for each in bot.items
        ),
        *(ThingView(each.id, FLAG, each.location, True, each.team) for each in bot.flags),
        *(ThingView(each.id, POINT, each.location, True, each.controller) for each in bot.points),
    ]
