import pytest

import ebnlang
from ebnlang.agent.reloading import Watcher
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry

PART = "Goal condition EnemyHurt endGoal Module action Stand effects EnemyHurt 0.5 endModule\n"
MORE = "Module action Explore effects EnemyHurt 0.1 endModule\n"


class Desk:
    """A network in two files, a bot that has run a cycle of it, and a watcher."""

    def __init__(self, folder):
        self.root, self.part, self.told = folder / "mine.ebn", folder / "part.ebn", []
        self.root.write_text('Import "part.ebn"\n')
        self.part.write_text(PART)
        self.agent = BotAgent(ebnlang.load(self.root), standard_registry())
        self.agent.mind.step({})
        self.watch(str(self.root))

    def watch(self, net):
        self._watcher = Watcher(net, self._tell)
        self._watcher.poll([self.agent])

    def _tell(self, _, error, warnings):
        self.told.append(error)
        self.warned = [warning.code for warning in warnings]

    def modules_after(self, steps=3):
        for _ in range(steps):
            self._watcher.poll([self.agent])
        return list(self.agent.mind.activation)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_saving_an_import_changes_the_bot_and_keeps_its_activation(desk):
    assert (desk.modules_after(), desk.told) == (["Stand"], [])
    desk.part.write_text(PART + MORE)
    desk.modules_after(9)
    assert desk.agent.mind.activation == {"Stand": 0.5, "Explore": 0}
    assert desk.told == [None]


def test_a_game_that_changes_folder_goes_on_watching(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk.watch("mine.ebn")
    monkeypatch.chdir(tmp_path.parent)
    assert (desk.modules_after(), desk.told) == (["Stand"], [])
    desk.root.write_text('Import "part.ebn"\n' + MORE)
    assert (desk.modules_after(), desk.told) == (["Stand", "Explore"], [None])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PART + "Module action", "part.ebn:2"),
        (PART + "Module action Juggle endModule", "nothing provides the action Juggle"),
        ("", "no goals"),
        ("\0\0\1\2\0\3", "binary"),
    ],
)
def test_a_broken_save_is_told_once_and_the_old_network_plays_on(desk, text, complaint):
    before = desk.agent.network
    desk.part.write_text(text)
    desk.modules_after(9)
    assert desk.agent.network is before
    assert [complaint in str(why) for why in desk.told] == [True]
    desk.part.write_text(PART)
    desk.modules_after()
    assert desk.told[1:] == [None]


def test_a_save_with_a_warning_is_taken_and_told_and_so_is_its_mending(desk):
    idle = "Module action Explore endModule\n"
    desk.part.write_text(PART + idle)
    assert desk.modules_after() == ["Stand", "Explore"]
    assert (desk.told, desk.warned) == ([None], ["serves-no-goal"])
    desk.part.write_text(f"{PART}# allow: serves-no-goal\n{idle}")
    desk.modules_after()
    assert (desk.told, desk.warned) == ([None, None], [])


def test_a_save_in_several_moves_is_one_reload(desk):
    desk.part.rename(desk.part.with_suffix(".bak"))
    desk.modules_after(1)
    desk.part.write_text(PART + MORE)
    assert (desk.modules_after(), desk.told) == (["Stand", "Explore"], [None])


def test_an_import_is_watched_before_it_exists(desk, tmp_path):
    desk.root.write_text('Import "part.ebn" Import "later/more.ebn"')
    assert desk.modules_after() == ["Stand"]
    (tmp_path / "later").mkdir()
    (tmp_path / "later" / "more.ebn").write_text(MORE)
    assert desk.modules_after() == ["Stand", "Explore"]


def test_a_deleted_root_may_come_back(desk):
    desk.root.unlink()
    assert desk.modules_after() == ["Stand"]
    desk.root.write_text(PART + MORE)
    assert desk.modules_after() == ["Stand", "Explore"]
    assert "cannot read" in str(desk.told[0])
