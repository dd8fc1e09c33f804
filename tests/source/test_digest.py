import pytest

from ebnlang.source.digest import code_digest


def test_a_folder_that_has_moved_is_an_error_and_not_an_empty_digest():
    assert len({code_digest("link"), code_digest("link/network.py"), code_digest()}) == 3
    with pytest.raises(FileNotFoundError, match="no source"):
        code_digest("link", "level")
