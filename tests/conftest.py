import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def ebn(tmp_path):
    """Runs the real command in a process of its own, in an empty folder."""

    def run(*arguments, **options):
        call = [sys.executable, "-m", "ebnlang", *map(str, arguments)]
        options = {"cwd": tmp_path, "timeout": 600} | options
        return subprocess.run(call, capture_output=True, text=True, **options)

    return run
