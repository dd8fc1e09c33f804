"""Kernels are cached with the user, so that an install need not be writable."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.engine.networks import ROOT

PROGRAM = """
from ebnlang.jit import on_first_compile
from ebnlang.toy.kernel import answer
on_first_compile(lambda: print("compiling"))
print(answer())
"""
KERNEL = """
from ebnlang.jit import Compiler
from ebnlang.toy.constant import VALUE
@Compiler("toy")(_nrt=False)
def answer():
    return VALUE
"""


@pytest.fixture
def install(tmp_path):
    """The real compiler with a kernel that is quick to compile, where numba cannot write."""
    package = tmp_path / "site/ebnlang"
    (package / "toy").mkdir(parents=True)
    shutil.copytree(ROOT / "ebnlang/source", package / "source")
    shutil.copy(ROOT / "ebnlang/jit.py", package)
    (package / "__init__.py").touch()
    (package / "toy/kernel.py").write_text(KERNEL)
    (package / "toy/constant.py").write_text("VALUE = 1")
    # Permissions do not stop root, but a file in a folder's place stops anyone.
    (package / "toy/__pycache__").touch()
    (tmp_path / "home").touch()
    return package


def run(install, program=PROGRAM, **variables):
    environment = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    environment |= {"HOME": str(install.parents[1] / "home"), **variables}
    call = [sys.executable, "-c", program]
    return subprocess.check_output(call, cwd=install.parent, env=environment, text=True).split()


def test_only_the_first_run_compiles_until_a_source_changes(install, tmp_path):
    cache = str(tmp_path / "cache")
    assert run(install, EBN_CACHE=cache) == ["compiling", "1"]
    assert run(install, EBN_CACHE=cache) == ["1"]
    (install / "toy/constant.py").write_text("VALUE = 2")
    assert run(install, EBN_CACHE=cache) == ["compiling", "2"]


def test_with_nowhere_to_write_kernels_still_run(install):
    assert run(install) == ["compiling", "1"]


def test_damaged_code_is_compiled_again(install, tmp_path):
    cache = str(tmp_path / "cache")
    (install / "toy/constant.py").write_text("VALUE = 0x12345678")
    run(install, EBN_CACHE=cache)
    for path in (tmp_path / "cache").glob("kernels/*/*"):
        path.write_bytes(path.read_bytes().replace(b"\x78\x56\x34\x12", bytes(4)))
    assert run(install, EBN_CACHE=cache) == ["compiling", str(0x12345678)]
    assert run(install, EBN_CACHE=cache) == [str(0x12345678)]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_write_that_fails_part_way_leaves_nothing(install, tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    variables = {"EBN_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    assert run(install, limit + PROGRAM, **variables) == ["compiling", "1"]
    [folder] = (tmp_path / "cache/kernels").iterdir()
    assert not list(folder.iterdir())


def test_two_kinds_of_processor_share_a_cache(install, tmp_path):
    cache = str(tmp_path / "cache")
    assert run(install, EBN_CACHE=cache) == ["compiling", "1"]
    assert run(install, EBN_CACHE=cache, NUMBA_CPU_NAME="generic") == ["compiling", "1"]
    assert run(install, EBN_CACHE=cache) == ["1"]
