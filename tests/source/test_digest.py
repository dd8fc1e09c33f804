import sysconfig
from pathlib import Path

import pytest

import ebnlang
from ebnlang.source.digest import code_digest, playing_version


def test_a_folder_that_has_moved_is_an_error_and_not_an_empty_digest():
    assert len({code_digest("link"), code_digest("link/network.py"), code_digest()}) == 3
    with pytest.raises(FileNotFoundError, match="no source"):
        code_digest("link", "level")


def test_the_playing_version_has_python_and_every_file(monkeypatch):
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    code_digest.cache_clear()
    assert playing_version()[0] == sysconfig.get_python_version()
    assert set(read) == set(Path(ebnlang.__file__).parent.rglob("*.py"))
