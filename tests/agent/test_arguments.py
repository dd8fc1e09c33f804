"""A term's arguments reach the function of its functor."""

import functools
import inspect
import json

import pytest

import ebnlang
from ebnlang.agent import Runner, action, measure
from ebnlang.agent.loop import Agent
from ebnlang.agent.registry import Registry
from ebnlang.engine.compiled import write_compiled
from ebnlang.source.errors import UserError
from ebnlang.syntax.terms import arguments_of
from tests.agent.test_beliefs import agent_of


def network(*modules, more=""):
    blocks = "".join(f"Module {each} effects Done endModule " for each in modules)
    return ebnlang.loads(f"Goal condition Done endGoal {blocks} {more}")


def acting(term):
    return agent_of(f"des(a, Done). act(a, {term}) causes bel(a, Done).")


def calls(network, *functions):
    """What the functions logged when every module was run. The log is `bot`."""
    log = []
    runner = Runner(network, functions, log, report=pytest.fail)
    runner.step([module.name for module in network.modules], 0)
    return log


def passing_on(function):
    return functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))


def supplying(function):
    return functools.wraps(function)(lambda bot: function(bot, "own"))


class Legs:
    def go(self, bot, place):
        bot.append(place)

    @passing_on
    def wrapped(self, bot, place):
        bot.append(place)

    def __call__(self, bot, place):
        bot.append(place)


class Unsigned:
    __signature__ = "none"

    def __call__(self, bot, *args):
        bot.append(args)


def paced(pace, bot, place):
    bot.append((pace, place))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("Go", ()),
        ("Go#2", ()),
        ("Go(3,-1,0.5,-.5,2.0,1e3)", (3, -1, 0.5, -0.5, 2.0, 1000.0)),
        ("Go(Coal,inf,nan,1_0,2nd)#2", ("Coal", "inf", "nan", "1_0", "2nd")),
        ("Go(Room(1,Wing(2)),4)", ("Room(1,Wing(2))", 4)),
        ("Go(,Coal,)", ("", "Coal", "")),
    ],
)
def test_numbers_are_numbers_and_the_rest_is_text(term, expected):
    assert repr(arguments_of(term)) == repr(expected)


@pytest.mark.parametrize(
    ("function", "in_ebn", "in_bdi"),
    [
        (lambda bot: bot.append("alone"), "alone", "alone"),
        (lambda bot, place: bot.append(place), "Home", "Home"),
        (lambda bot, place="own": bot.append(place), "Home", "own"),
        (lambda bot, place, pace=1: bot.append((place, pace)), ("Home", 1), ("Home", 1)),
        (lambda bot, *args: bot.append(args), ("Home",), ("Home",)),
        (lambda *args, **kwargs: args[0].append(args[1:]), ("Home",), ()),
        (Unsigned(), ("Home",), ()),
        (Legs(), "Home", "Home"),
        (functools.partial(Legs().go), "Home", "Home"),
        (functools.partial(Legs().wrapped), "Home", "Home"),
        (functools.partial(paced, 2), (2, "Home"), (2, "Home")),
        (functools.partial(passing_on(paced), 2, place="own"), (2, "own"), (2, "own")),
        (functools.wraps(paced)(functools.partial(paced, 2)), (2, "Home"), (2, "Home")),
        (passing_on(lambda bot: bot.append("alone")), "alone", "alone"),
        (passing_on(lambda bot, place: bot.append(place)), "Home", "Home"),
        (passing_on(supplying(lambda bot, place: bot.append(place))), "own", "own"),
    ],
)
def test_a_function_gets_what_it_takes(function, in_ebn, in_bdi):
    action("Go")(function)
    assert calls(network('action "Go(Home)"'), function) == [in_ebn]
    assert calls(acting("Go(Home)"), function) == [in_bdi]


def test_a_marked_method_gets_its_arguments():
    class Body:
        @action("Go")
        def go(self, bot, x, y):
            bot.append((x, y))

    assert calls(network('action "Go(1,0.5)"'), Body().go) == [(1, 0.5)]


def test_a_wrapper_may_supply_what_a_plain_name_lacks():
    def go(bot, place):
        bot.append(place)

    wrapper = action("Go")(functools.wraps(go)(lambda *args: go(*args, place="own")))
    assert calls(network("action Go"), wrapper) == ["own"]


def test_the_whole_term_wins_and_keeps_its_defaults():
    whole = action("go(a, 1)")(lambda bot, own="whole": bot.append(own))
    rest = action("Go")(lambda bot, *args: bot.append(args))
    assert calls(network('action "Go(a,1)"', 'action "Go(a,2)"'), whole, rest) == [
        "whole",
        ("a", 2),
    ]


@pytest.mark.parametrize(("term", "count"), [("Go", 0), ("Go(1)", 1), ("Go(1,2,3)", 3)])
def test_a_wrong_number_of_arguments_is_refused_up_front(term, count):
    @action("Go")
    def go(bot, x: int, y): ...

    @measure("Go")
    def far(bot, x, y): ...

    for wrong in network(f'action "{term}"'), acting(term):
        for refuse in Registry([go]).check, lambda wrong: Runner(wrong, [go], None):
            with pytest.raises(UserError) as refusal:
                refuse(wrong)
            assert f"the action {term} passes bot and {count} argument" in str(refusal.value)
            assert "its function is go(bot, x, y)" in str(refusal.value)
    with pytest.raises(UserError, match=r"the measure Go.* its function is far\(bot, x, y\)"):
        Registry([go, far]).check(network(f'precondition "{term}" action "Go(1,2)"'))


def test_signatures_are_not_read_in_play(monkeypatch):
    functions = action("Go")(lambda bot, n: bot.append(n)), measure("Near")(lambda bot, n: n)
    log = []
    agent = Agent(network('precondition "Near(1)" action "Go(2)"'), Registry(functions), log)
    agent.step(time=0)
    monkeypatch.setattr(inspect, "signature", None)
    agent.step(time=1)
    assert log == [2, 2]


@pytest.mark.parametrize(("term", "state"), [("go(1)", "TWO"), ("Go(2)", "2"), ("Go(1.0)", "1.0")])
def test_adopting_restarts_a_run_whose_arguments_changed(term, state):
    go = action("Go")(lambda bot, n: iter([n, "TWO"]))
    runner = Runner(network('name Trip action "Go(1)"'), [go], None)
    runner.step(["Trip"], 0)
    with pytest.raises(ValueError, match="2 arguments"):
        runner.adopt(network('name Trip action "Go(1,2)"'))
    runner.adopt(network(f'name Trip action "{term}"'))
    assert runner.step(["Trip"], 0) == {"Trip": state}


def test_every_clause_of_an_act_has_its_arguments_even_when_compiled(tmp_path):
    agent = agent_of("""des(a, Done). act(a, Go(Room(1), 2)) causes bel(a, Done) if bel(a, P).
        act(a, Go(Room(1), 2)) causes bel(a, Done) if bel(a, Q).""")
    write_compiled(agent, tmp_path / "a.ebnc")
    go = action("Go")(lambda bot, *args: bot.append(args))
    for each in agent, ebnlang.load(tmp_path / "a.ebnc"):
        assert [module.action for module in each.modules] == ["Go", "Go"]
        assert calls(each, go) == [("Room(1)", 2)] * 2


@pytest.mark.parametrize(
    ("name", "more"), [("Walk", ""), ("Go", ""), ("Walk", "Import duellist")], ids=str
)
def test_a_modules_name_is_not_its_action(name, more):
    named = network(f'name "Go(Home)" action {name}', more=more)
    functions = [action(m.action)(lambda bot, *args: bot.extend(args)) for m in named.modules]
    assert calls(named, *functions) == []


def sensed(network, *measures):
    actions = [action(module.action)(lambda bot: None) for module in network.modules]
    agent = Agent(network, Registry([*actions, *measures]), None, report=pytest.fail)
    agent.step(time=0)
    return agent._inputs


def test_measures_get_their_arguments():
    more = """Sensor name "Near(2)" input "Distance(Coal,2)" trueAt 0 falseAt 9 endSensor
        Sensor name "Health(Low)" input Health trueAt 0 falseAt 90 endSensor"""
    module = 'precondition "Near(2)" "Health(Low)" "Awake(1)" action Dig'
    mine = network(module, more=more)
    measures = [
        measure("Distance")(lambda bot, ore, n: len(ore) + n),
        measure("Health")(lambda bot: 80),
        measure("Awake")(lambda bot: 1),
    ]
    assert sensed(mine, *measures) == {"Distance(Coal,2)": 6, "Health": 80, "Awake(1)": 1}
    near = measure("Near")(lambda bot, n: n / 4)
    assert sensed(mine, *measures, near)["Near(2)"] == 0.5


def test_an_effect_is_not_given_a_measure_that_is_not_meant_for_it():
    healing = ebnlang.loads("""Goal condition "Health(High)" endGoal
        Module action Heal effects "Health(High)" endModule""")
    assert sensed(healing, measure("Health")(lambda bot: 80)) == {}


@pytest.mark.parametrize(
    ("function", "truth"),
    [
        (lambda bot, level: len(level) / 10, 0.3),
        (lambda bot, *args: len(args) / 10, 0.1),
        (lambda bot: 80, 1),
        (lambda bot, scale=1: 80, 1),
        (lambda *args, **kwargs: 80, 1),
        (lambda bot, one, two: 80, 1),
    ],
)
def test_a_belief_stays_in_the_store_unless_its_functor_takes_the_arguments(function, truth):
    agent = agent_of("bel(a, Health(Low)). des(a, Rest) if bel(a, Health(Low)).")
    assert sensed(agent, measure("Health")(function))["Health(Low)"] == truth


MISSING = [
    'action "Atack(1)"',
    'action "Atack(2)"',
    'precondition "Zzz(1)" "Zzz(2)" action "Hum(1)"',
]


def test_a_missing_functor_is_refused_once():
    registry = Registry(action(name)(lambda bot: None) for name in ("Attack", "Hum(2)"))
    with pytest.raises(UserError) as refusal:
        registry.check(network(*MISSING))
    assert [line.split("nothing provides the ")[1] for line in str(refusal.value).split("\n")] == [
        "action Atack; did you mean Attack?",
        "action Hum; it needs an @action in --with FILE.py",
        "input Zzz; it needs a Sensor or a @measure in --with FILE.py",
    ]


OWN = """from ebnlang.agent import action, measure
attack = action("Attack")(lambda bot, slot: None)
give = action("Give(a, b)")(lambda bot: None)
at = measure("At")(lambda bot, place: 1)
"""


def linted(ebn, tmp_path, name, text):
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / name).write_text(text)
    found = json.loads(ebn("lint", name, "--with", "own.py", "--json").stdout)["diagnostics"]
    return [each for each in found if each["code"].startswith(("unknown", "never-believed"))]


def test_lint_goes_by_functor(ebn, tmp_path):
    modules = [*MISSING, 'precondition "At(Home)" action "Attack(3)"', 'action "Give(a,b)"']
    text = "".join(f"Module {each} effects Done endModule\n" for each in modules)
    found = linted(ebn, tmp_path, "a.ebn", text + "Goal condition Done endGoal")
    assert [each["message"].split()[-1] for each in found] == ["`Atack`", "`Zzz`", "`Hum`"]
    assert found[0]["hint"] == 'did you mean `Attack`? Or, mark a generator with `@action("Atack")`'
    assert found[0]["column"] == len('Module action "') + 1


def test_lint_knows_which_beliefs_a_functor_gives(ebn, tmp_path):
    text = "des(a, Give(a, b)) if bel(a, At(Home)). des(a, Attack(1)) if bel(a, Health(Low))."
    (found,) = linted(ebn, tmp_path, "a.bdi", text)
    assert found["message"] == "nothing can make the agent believe `Health(Low)`"
