import pytest
from typer.testing import CliRunner

from ebnlang.cli.main import build_app


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. It takes one line, or its words."""
    monkeypatch.chdir(tmp_path)

    def run(first, *rest):
        words = [first, *map(str, rest)] if rest else first.split()
        return CliRunner().invoke(build_app(), words, catch_exceptions=False, prog_name="ebn")

    return run
