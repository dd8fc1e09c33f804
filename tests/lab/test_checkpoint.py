import json
import shutil

import pytest

from ebnlang.lab.experiment import RunOptions, play_pairs
from tests.lab.yard import SAMPLES, SHOOTER, in_yard, pair

RUN = "tournament shooter.ebn idler.ebn --json --state state --matches 4"


def stop_after(matches):
    def progress(stage, done, total):
        if stage.startswith("Playing") and done == matches:
            raise KeyboardInterrupt

    return progress


def test_an_interrupted_run_resumes_with_no_file_named_and_then_leaves_none(played, runs):
    whole = play_pairs([pair()], in_yard(), 6, RunOptions(workers=1))
    jobs = played.copy()
    played.clear()
    with pytest.raises(KeyboardInterrupt):
        play_pairs([pair()], in_yard(), 6, RunOptions(workers=1, progress=stop_after(3)))
    play_pairs([pair()], in_yard(), 2, RunOptions(workers=1))  # which must not delete the third
    assert len(played) == 3
    assert play_pairs([pair()], in_yard(), 6, RunOptions(workers=1)) == whole
    assert played == jobs
    assert not list(runs.iterdir())


@pytest.mark.parametrize("zeros", [0, 4096])
@pytest.mark.parametrize(("cut", "lost"), [(0, 0), (1, 0), (20, 1), (2000, 4), (None, 4)])
def test_only_a_torn_last_line_is_played_again(lab, played, tmp_path, cut, lost, zeros):
    first, state = lab(RUN), tmp_path / "state"
    whole = state.read_bytes()
    state.write_bytes(whole[: 0 if cut is None else len(whole) - cut] + bytes(zeros))
    assert lab(RUN).stdout == first.stdout
    assert len(played) == 4 + lost
    lab(f"{RUN} --matches 5")
    assert len(played) == 5 + lost
    assert state.read_bytes().startswith(whole)


def test_a_damaged_last_line_is_played_again_with_a_warning(lab, tmp_path):
    first, state = lab(RUN), tmp_path / "state"
    state.write_bytes(state.read_bytes()[:-2] + b",}\n")
    mended = lab(RUN)
    assert mended.stdout == first.stdout
    assert "the last line of state is cut off or damaged" in mended.stderr
    assert "warning" not in lab(RUN).stderr


@pytest.mark.parametrize(
    ("flags", "edit", "cause"),
    [
        ("--seed 1", None, "--seed (it has 0)"),
        ("--seconds 3", None, "--seconds (it has 2.0)"),
        ("--mode dom --team-size 1", None, "--mode (it has dm)"),
        ("--frags 1", None, "--frags (it has none)"),
        ("timid.ebn", None, "(timid)"),
        ("", ("shooter.ebn", "Parameters name Inertia value 0.1 endParameters"), "(shooter)"),
        ("", ("yard.map", "// changed"), "levels"),
        ("", ("own.py", "x = 1"), "--with files"),
        ("", ("helper.py", "x = 1"), "--with files"),
    ],
)
def test_the_state_of_another_run_is_refused_and_kept(lab, tmp_path, flags, edit, cause):
    (tmp_path / "own.py").write_text("import helper")
    (tmp_path / "helper.py").write_text("")
    lab(f"{RUN} --with own.py --matches 2")
    before = (tmp_path / "state").read_bytes()
    if edit:
        with (tmp_path / edit[0]).open("a") as file:
            file.write(f"\n{edit[1]}\n")
    shown = lab(f"{RUN} --with own.py {flags}")
    assert shown.exit_code == 1
    assert cause in shown.stderr
    assert (tmp_path / "state").read_bytes() == before


def meanwhile(act):
    """Progress that acts once, after the first match."""
    return lambda stage, done, total: stage.startswith("Playing") and done == 1 and act()


@pytest.mark.parametrize("name", ["state", "link"])
def test_a_state_file_serves_one_run_at_a_time(lab, tmp_path, name):
    (tmp_path / "link").symlink_to("state")
    second = []
    progress = meanwhile(lambda: second.append(lab(f"{RUN} --state {name}")))
    options = RunOptions(workers=1, state=tmp_path / "state", progress=progress)
    play_pairs([pair()], in_yard(), 2, options)
    assert (second[0].exit_code, f"another run is using {name}" in second[0].stderr) == (1, True)
    assert len(options.state.read_text().splitlines()) == 1 + 2
    assert not list(tmp_path.glob("*.lock"))


def test_a_file_that_cannot_be_locked_is_used_with_a_warning(lab, tmp_path):
    (tmp_path / "state.lock").mkdir()
    shown = lab(RUN)
    assert (shown.exit_code, "cannot lock state" in shown.stderr) == (0, True)


@pytest.mark.parametrize("trouble", ["a twin run", "deleted", "damaged"])
def test_a_state_file_in_the_cache_is_never_fatal(runs, trouble):
    def play(**options):
        options = RunOptions(workers=1, warn=warnings.append, **options)
        return play_pairs([pair()], in_yard(), 2, options)

    warnings, results = [], []
    expected = play()
    if trouble == "damaged":
        with pytest.raises(KeyboardInterrupt):
            play(progress=stop_after(1))
        next(runs.iterdir()).write_text("not JSON")
        results.append(play())
    elif trouble == "deleted":
        results.append(play(progress=meanwhile(lambda: next(runs.glob("*.jsonl")).unlink())))
    else:
        results.append(play(progress=meanwhile(lambda: results.append(play()))))
    assert results == [expected] * (1 + (trouble == "a twin run"))
    assert ["This run goes on" in each for each in warnings] == [True] * (trouble != "damaged")
    assert not list(runs.iterdir())


def test_a_comment_or_a_scenario_does_not_make_another_network(lab, played, tmp_path):
    lab(RUN)
    (tmp_path / "shooter.ebn").write_text(f"# new\n{SHOOTER} Scenario name S after 1 endScenario")
    assert (lab(RUN).exit_code, len(played)) == (0, 4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":3', "upgrade ebnlang"),
        ("ebnlang-tournament", "ebnlang-tuning", "not a state file of `ebn tournament`"),
        ('{"format"', "notes", "not a state file"),
        ('"goals"', '"x"', "state: the network is damaged"),
        ('"settings"', '"x"', "state:1: this line is damaged"),
        ('"kills":', '"kills":"many","x":', "state:2: this line is damaged"),
        ('"team_score":null', '"team_score":1', "state:2: this line is damaged"),
        ('{"sides":[', "{", "state:2: this line is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_kept(lab, tmp_path, old, new, message):
    text = (SAMPLES / "tournament-1.jsonl").read_text().replace(old, new, 1)
    (tmp_path / "state").write_text(text)
    shown = lab(RUN)
    assert shown.exit_code == 1
    assert message in shown.stderr
    assert (tmp_path / "state").read_text() == text


def test_only_a_limit_of_frags_needs_version_2(lab, played, tmp_path):
    state = tmp_path / "state"
    for flags, version in (("", 1), ("--frags 1", 2)):
        state.unlink(missing_ok=True)
        lab(f"{RUN} {flags}")
        assert json.loads(state.read_text().splitlines()[0])["version"] == version
    assert "--frags (it has 1)" in lab(RUN).stderr


def test_the_sample_with_a_limit_resumes_and_its_matches_end_there(lab, played, tmp_path):
    shutil.copy(SAMPLES / "tournament-2.jsonl", tmp_path / "state")
    shown = lab(f"{RUN} --mode tdm --team-size 2 --frags 1 --seconds 30 --matches 6")
    assert json.loads(shown.stdout)["pairs"][0]["wins"] == 6 and len(played) == 2
    last = json.loads((tmp_path / "state").read_text().splitlines()[-1])
    assert last["a"]["team_score"] == last["a"]["frags"] in (1, 2)  # two may die in one tick


def test_the_sample_opens_with_a_warning_in_later_code(lab, played, tmp_path, monkeypatch):
    monkeypatch.setattr("ebnlang.lab.experiment.playing_version", lambda: ("3.11", "later"))
    shutil.copy(SAMPLES / "tournament-1.jsonl", tmp_path / "state")
    shown = lab(RUN)
    assert json.loads(shown.stdout)["pairs"][0]["difference"] == 1.4
    assert "another version of ebnlang" in shown.stderr
    assert not played
