import pytest
from typer.testing import CliRunner

from ebnlang.cli.main import build_app
from ebnlang.lab import experiment, workers
from tests.lab.yard import furnish


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    """Where unnamed state files go, in place of the user's cache."""
    folder = tmp_path / "runs"
    folder.mkdir()
    monkeypatch.setattr(experiment, "cache_folder", lambda _: folder)
    return folder


@pytest.fixture
def played(monkeypatch):
    """The jobs that this process plays."""
    jobs, play = [], workers.play

    def spy(job, level):
        jobs.append(job)
        return play(job, level)

    monkeypatch.setattr(workers, "play", spy)
    return jobs


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Runs a command in this process, in a folder that has the yard and its networks."""
    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line):
        words = line.split()
        if words[0] in ("tournament", "tune"):
            words[1:1] = ["--map", "yard.map", "--seconds", "2"]
            words[1:1] = ["--workers", "1", "--step-limit", "0"] * ("--cluster" not in words)
        return CliRunner().invoke(build_app(words[:1]), words, catch_exceptions=False)

    return run
