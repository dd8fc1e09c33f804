import compileall
import gc
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from ebnlang.cli.main import build_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    gc.set_threshold(50_000, 20, 100)  # fewer collections, as in the command
    if not hasattr(config, "workerinput"):
        # Under PYTHONDONTWRITEBYTECODE, each of hundreds of processes would compile the package.
        compileall.compile_dir(Path(__file__).parents[1] / "ebnlang", quiet=2)


@pytest.fixture
def ebn(tmp_path):
    """Runs the real command in a process of its own, in an empty folder."""

    def run(*arguments, **options):
        call = [sys.executable, "-m", "ebnlang", *map(str, arguments)]
        options = {"cwd": tmp_path, "timeout": 600} | options
        return subprocess.run(call, capture_output=True, text=True, **options)

    return run


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. It takes one line, or its words."""
    monkeypatch.chdir(tmp_path)

    def run(first, *rest):
        words = [first, *map(str, rest)] if rest else first.split()
        return CliRunner().invoke(build_app(), words, catch_exceptions=False, prog_name="ebn")

    return run
