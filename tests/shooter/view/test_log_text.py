import pytest

from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import Shoot
from ebnlang.shooter.view.log_text import command_text, event_text

NAMES = {"p2": "{rival}"}


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Event("damaged", "p2", "shot", 17.0), "took 17 from {rival}"),
        (Event("damaged", None, "fell", 5.0), "took 5 (fell)"),
        (Event("damaged", None, "", 5.0), "took 5"),
        (Event("damaged", "p1", "RocketDeath", 11.0), "hurt itself for 11"),
        (Event("died", "p1", "RocketDeath"), "killed itself"),
        (Event("killed", "p2", "p1"), "killed {rival}"),
        (Event("killed", "p2", "p3"), "{rival} died"),
        (Event("chat", None, "call f ()"), "a player said: call f ()"),
        (Event("team_chat", None, "go"), "a teammate told the team: go"),
        (Event("team_chat", "p2", "go"), "{rival} told the team: go"),
        (Event("chat", "p2", "red-flag: Held at 1 2 3"), "{rival} said: red-flag: Held at 1 2 3"),
        (Event("noise", "yard.Mover0", "Door"), "heard a door"),
        (Event("zone", what="yard.WaterZone0"), "entered water"),
        (Event("zone", what="yard.SlimeZone2"), "entered yard.SlimeZone2"),
        (Event("{unheard} of", None, "this"), "{unheard} of this"),
    ],
)
def test_events(event, words):
    assert event_text(event, "p1", NAMES) == words


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("red-base: Home at -1880 0 79", "the red base is found"),
        ("blue-flag: Held at 240 -96 39", "the blue flag is being carried"),
        ("yard.ControlPoint1: Free at 1560 0 39", "ControlPoint1 is free"),
        ("p2: yard.ControlPoint1 at 400 860 39", "going to ControlPoint1"),
        ("p2: Hurt at 1 2 3", "p2: Hurt at 1 2 3"),
        ("mind the red-flag: Held at 1 2 3", "mind the red-flag: Held at 1 2 3"),
    ],
)
def test_only_the_standard_notes_are_put_into_words(said, words):
    text = event_text(Event("team_chat", "p2", said), "p1", NAMES)
    assert text == f"{{rival}} told the team: {words}"


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Event("died", "p2"), "You were killed by {rival}"),
        (Event("died", "p1"), "You killed yourself"),
        (Event("killed", "p2", "p3"), "{rival} died"),
        (Event("chat", "p2", "it was itself"), "{rival} said: it was itself"),
    ],
)
def test_a_person_is_spoken_to(event, words):
    assert event_text(event, "p1", NAMES, as_you=True) == words


def test_a_command_reads_the_same_live_and_from_a_trace():
    live = Shoot(Vector(1.2, -3.0, 4.0), "p2", alt=True)
    traced = {"location": [1.2, -3.0, 4.0], "target": "p2", "alt": True}
    for fields in live, traced:
        assert command_text("Shoot", fields, NAMES) == "Shoot {rival} (1, -3, 4) alt"
