"""What an agent does with its store, and the plans that are shown for it."""

import random
from pathlib import Path

import pytest

import ebnlang
from ebnlang.agent import action, measure
from ebnlang.agent.beliefs import Beliefs, with_initial_beliefs
from ebnlang.engine.compiled import write_compiled
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.link import plans
from ebnlang.link.linker import link
from ebnlang.lint.linter import check
from ebnlang.loading import read_network, read_source, runnable
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.span import Source

SAMPLE = Path(__file__).parents[1] / "samples" / "agent-1.bdi"


def agent_of(text):
    return runnable(link(Source("a.bdi", text), None, read_source))


def live(network, cycles):
    """The selections of an agent whose every act succeeds at once."""
    mind, beliefs = ebnlang.Mind(network), Beliefs(network)
    for _ in range(cycles):
        selected = mind.step(beliefs.truths())
        beliefs.note_done(selected)
        yield selected


def plan_of(network, **given):
    mind = ebnlang.Mind(network)
    mind.step(with_initial_beliefs(network, given))
    cycle = mind.explain()
    return list(plans.describe_plans(network, cycle.truths, cycle.importance))


def batch(agent, before=()):
    time = agent.bot.time + 0.05
    me = m.SelfState("me", ZERO, Rotation(0, 0), team=0, weapon="Enforcer", ammo=30)
    agent.react([*before, m.Begin(time), me, m.End(time)])
    return list(agent.cycle.states)


def test_a_plan_may_undo_one_of_its_own_conditions():
    done = [name for selected in live(ebnlang.load(SAMPLE), 12) for name in selected]
    assert done[:6] == ["Go(Shop)", "Buy(Food)", "Go(Home)", "Eat", "Nap(Sofa)", "Nap(Sofa)"]


def test_a_weak_desire_reaches_down_a_long_chain():
    acts = [f"act(a, X({n})) causes bel(a, P({n + 1})) if bel(a, P({n}))." for n in range(40)]
    network = agent_of("bel(a, P(0)). des(a, P(40), 0.05)." + "".join(acts))
    assert [s for s in live(network, 100) if s] == [(f"X({n})",) for n in range(40)]


RIVALS = """des(a, P, {}) if bel(a, C). des(a, not P, {}) if bel(a, D).
    act(a, For) causes bel(a, P) if bel(a, Q). act(a, ForQ) causes bel(a, Q).
    act(a, Against) causes bel(a, not P) if bel(a, R). act(a, AgainstR) causes bel(a, R)."""


@pytest.mark.parametrize("priorities", [(1, 1), (0.9, 0.2), (0.2, 0.9)])
def test_contradictory_desires_never_share_a_cycle(priorities):
    mind, chance = ebnlang.Mind(agent_of(RIVALS.format(*priorities))), random.Random(0)
    seen = set()
    for _ in range(2000):
        inputs = {name: chance.choice([0, 1, chance.random()]) for name in "CDPQR"}
        seen.add(frozenset(name.startswith("For") for name in mind.step(inputs)))
    assert seen == {frozenset(), frozenset([True]), frozenset([False])}


@pytest.mark.parametrize(
    ("priorities", "start", "done"),
    [
        ((0.9, 0.2), "", ["ForQ", "For"]),
        ((0.5, 0.5), "", ["ForQ", "For"]),
        ((0.2, 0.9), "", []),
        ((0.2, 0.9), "bel(a, P).", ["AgainstR", "Against"]),
    ],
)
def test_the_loser_stays_aside_once_the_winner_is_achieved(priorities, start, done):
    network = agent_of(RIVALS.format(*priorities) + f"bel(a, C). bel(a, D). {start}")
    assert [name for selected in live(network, 20) for name in selected] == done


def test_a_desire_has_the_highest_priority_whose_conditions_hold():
    mind = ebnlang.Mind(agent_of("des(a, X, 0.9) if bel(a, C). des(a, X, 0.2)."))
    for truth, importance in (0, 0.2), (1, 0.9):
        mind.step({"C": truth})
        assert mind.explain().importance["X"] == pytest.approx(importance)


def test_in_play_a_belief_comes_when_its_act_ends_and_outlasts_death_and_reloading():
    text = "des(a, Brag) if bel(a, Done). des(a, Done). act(a, Work) causes bel(a, Done)."

    def work(_):
        yield "BUSY"

    own = [action("Work")(work), action("Brag")(lambda _: None)]
    agent = BotAgent(agent_of(text), standard_registry(own))
    assert [batch(agent) for _ in range(3)] == [["Work"], ["Work"], ["Brag"]]
    assert batch(agent, [m.Died()]) == ["Brag"]
    agent.adopt(agent_of(text))
    assert (batch(agent), agent.cycle.inputs["Done"]) == (["Brag"], 1)


@pytest.mark.parametrize(
    "own",
    [
        [action("Work")(lambda _: 1 / 0)],
        [action("Work")(lambda _: None), measure("done(ok)")(lambda _: 0)],
    ],
    ids=["it fails", "a measure says otherwise"],
)
def test_an_act_is_not_always_believed_to_have_worked(own):
    network = agent_of("des(a, Done(OK)). act(a, Work) causes bel(a, Done(OK)).")
    agent = BotAgent(network, standard_registry(own), report=[].append)
    assert [batch(agent) for _ in range(3)] == [["Work"]] * 3


def test_the_plan_starts_from_what_is_believed():
    network = ebnlang.load(SAMPLE)
    assert plan_of(network)[:6] == [
        "Fed is desired now. The plan:",
        "  1. do Go(Shop), causing At(Shop) and Not At(Home)",
        "  2. do Buy(Food), causing HasFood and Not HasMoney",
        "  3. do Go(Home), causing At(Home) and Not At(Shop)",
        "  4. do Eat, causing Fed",
        "Nap(Sofa) is not desired until it believes Fed. The plan:",
    ]
    assert plan_of(network, hasfood=1)[1] == "  1. do Eat, causing Fed"
    assert "wait for HasMoney" in "".join(plan_of(network, hasmoney=0)[:3])
    assert plan_of(network, Fed=1)[-1] == "Fed is already believed."


def test_sewalds_plan_takes_beliefs_by_their_functors():
    assert plan_of(ebnlang.load("sewald"), ReadyToAttack=1, EnemyDistance=1, KeepOnMelee=1) == [
        "MeleeAttack(Enemy) is not desired until it believes BumpInEnemy(OK). The plan:",
        "  1. wait for ThereIsEnemy(OK), which no act causes",
        "  2. do DetectPawn(Enemy), causing BumpInEnemy(OK)",
        "  3. do MeleeAttack(Enemy)",
    ]


def test_it_says_why_there_is_no_plan(monkeypatch):
    loop = "act(a, X) causes bel(a, P) if bel(a, Q). act(a, Y) causes bel(a, Q) if bel(a, P)."
    assert "no chain of acts" in plan_of(agent_of(f"des(a, P). {loop}"))[0]
    assert "P is set aside" in "".join(plan_of(agent_of(RIVALS.format(0.2, 0.9)), C=1, D=1))
    monkeypatch.setattr(plans, "MOST_WORK", 10)
    assert "too many chains" in plan_of(ebnlang.load(SAMPLE))[0]


def test_many_independent_conditions_are_no_harder_than_a_chain():
    needs = ", ".join(f"bel(a, P({n}))" for n in range(40))
    acts = "".join(f"act(a, X({n})) causes bel(a, P({n}))." for n in range(40))
    assert len(plan_of(agent_of(f"des(a, Win) if {needs}. {acts}"))) == 42


def test_a_scenario_starts_from_the_initial_beliefs():
    network = ebnlang.loads(
        f'Import "{SAMPLE}" Scenario name Eats given HasFood 1 after 2 expect Eat endScenario'
    )
    assert [failure for _, failure in run_scenarios(network)] == [None]


def test_a_compiled_agent_keeps_its_beliefs_and_its_plan(ebn, tmp_path):
    write_compiled(ebnlang.load(SAMPLE), compiled := tmp_path / "a.ebnc")
    assert check(read_network(compiled), STANDARD).diagnostics == ()
    explained = ebn("explain", compiled, "hasfood=1").stdout
    assert "Eat ran" in explained and "The plan:\n  1. do Eat, causing Fed\n" in explained
