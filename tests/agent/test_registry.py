import pytest

import ebnlang
from ebnlang.agent import action, measure
from ebnlang.agent.user_files import run_files
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.errors import UserError


def network(module):
    return ebnlang.loads(f"Goal condition Done endGoal Module {module} effects Done endModule")


@pytest.mark.parametrize("name", ["veteran", "reactive", "figure-2-1", "figure-2-4"])
def test_bundled_agents_need_nothing_more(name):
    assert name in bundled_networks()
    assert "EnemyUnseenFor" in standard_registry().providers(ebnlang.load(name))


@pytest.mark.parametrize(
    ("module", "complaint"),
    [
        ("action Explor", "the action Explor; did you mean Explore"),
        ("action Stand precondition Helth", "the input Helth; did you mean Health"),
        ("action Stand precondition Thirsty", "the input Thirsty; it needs a Sensor"),
    ],
)
def test_what_nothing_provides_is_refused(module, complaint):
    with pytest.raises(UserError, match=complaint):
        standard_registry().check(network(module))


def test_a_users_measure_may_stand_for_a_sensed_proposition():
    own = measure("enemynear")(lambda _: 1.0)
    assert standard_registry([own]).providers(ebnlang.load("veteran"))["EnemyNear"].function is own


def test_decorators_register_nothing_globally():
    own = action("Dance")(lambda _: None)
    assert "Dance" in standard_registry([own]).action_names
    assert "Dance" not in standard_registry().action_names


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\ndef broken(:\n", r"own\.py:2: SyntaxError"),
        ("\n\nimport no_such_thing\n", r"own\.py:3: ModuleNotFoundError"),
        ("from ebnlang.agent import action\n@action\ndef f(bot): ...", "@action needs a name"),
        ("raise SystemExit(3)", "SystemExit"),
    ],
)
def test_a_broken_file_names_its_line(tmp_path, source, complaint):
    (tmp_path / "own.py").write_text(source)
    with pytest.raises(UserError, match=complaint):
        standard_registry(run_files([tmp_path / "own.py"]))
