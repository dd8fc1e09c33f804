import pytest

import ebnlang
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.match.local import Entrant, LocalMatch, line_up
from ebnlang.shooter.match.open_game import open_game
from ebnlang.shooter.match.recording import NODE, UNKNOWN_HEALTH, Recorder, header_of
from ebnlang.shooter.match.remote import RemoteMatch
from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.trace.reading import read_trace
from ebnlang.trace.writing import trace_writer
from ebnlang.viewer.page import replay_page
from tests.shooter.match.piped import PipedClient

VETERAN, REACTIVE, NOVICE = map(ebnlang.load, ("veteran", "reactive", "novice"))


def duel():
    return LocalMatch(open_game(), [Entrant(VETERAN), Entrant(REACTIVE)], standard_registry())


def recorded(match, seconds, path, *later):
    with trace_writer(path, header_of(match)) as writer:
        result = match.play(seconds, [Recorder(match, [writer.write]), *later])
    return read_trace(path, ShooterPart), result


def assert_it_replays(trace):
    for bot, network in enumerate(trace.header.networks):
        mind, turns = ebnlang.Mind(network), [step.turns[bot] for step in trace.steps]
        assert [turn.rerun(mind) for turn in turns] == [turn.selected for turn in turns]


def count(trace, bot, kind):
    return sum(
        event.kind == kind for step in trace.steps for event in step.turns[bot].activity.events
    )


def test_a_trace_agrees_with_the_scoreboard_and_changes_nothing(tmp_path):
    trace, result = recorded(duel(), 60, tmp_path / "t.jsonl")
    assert result == duel().play(60)
    assert len(trace.steps) == 1200
    assert trace.header.game.floors
    assert sum(score.deaths for score, _ in result.players) > 0
    for bot, (score, modules) in enumerate(result.players):
        assert count(trace, bot, "died") == score.deaths
        for module, cycles in modules.items():
            assert sum(module in step.turns[bot].states for step in trace.steps) == cycles
    assert_it_replays(trace)


def test_a_replay_has_the_very_activations_of_the_bot_across_a_reload(tmp_path):
    match, activations = duel(), []
    agent = match.seats[0].agent

    def meddle(match):
        activations.append(agent.cycle and agent.mind.activation)
        if match.seconds == 2:
            agent.adopt(NOVICE)

    trace, _ = recorded(match, 20, tmp_path / "t.jsonl", meddle)
    mind = ebnlang.Mind(trace.header.networks[0])
    for step, activation in zip(trace.steps, activations, strict=True):
        step.turns[0].rerun(mind)
        assert activation in (None, mind.activation)
    assert mind.network == NOVICE


@pytest.mark.parametrize(("mode", "prize"), [("ctf", "Flag"), ("dom", "Point")])
def test_a_team_game_records_its_sides_and_prizes(tmp_path, mode, prize):
    match = LocalMatch(
        open_game(mode=mode), line_up([VETERAN], [REACTIVE], mode), standard_registry()
    )
    scene = recorded(match, 1, tmp_path / "t.jsonl")[0].steps[-1].scene
    assert [player.team for player in scene.players] == list(scene.team_scores) == [0, 1]
    assert sum(thing.class_name == prize for thing in scene.things) >= 2


@pytest.mark.parametrize("dialect", ["ut99", "ut2004"])
def test_on_a_server_it_holds_what_the_bot_has_seen(tmp_path, dialect):
    theirs = LocalMatch(open_game(), [Entrant(REACTIVE)], standard_registry())
    client = PipedClient(theirs, dialect, "guest")
    match = RemoteMatch(client, BotAgent(VETERAN, standard_registry()), "guest")
    trace, result = recorded(match, 25, tmp_path / "t.jsonl")
    assert trace.header.game.floors == []
    assert {NODE, "MedBox"} <= {thing.class_name for thing in trace.steps[-1].scene.things}
    others = [(each, step) for step in trace.steps for each in step.scene.players[1:]]
    assert others
    assert all(each.health == UNKNOWN_HEALTH for each, _ in others)
    assert count(trace, 0, "died") == result.players[0].score.deaths
    assert_it_replays(trace)
    replay_page(trace._replace(steps=trace.steps[:60]), MatchView, warn=pytest.fail)
