import pytest

from ebnlang.shooter.gamebots.address import parse_address
from ebnlang.source.errors import UserError


@pytest.mark.parametrize(
    ("text", "shown"),
    [("localhost", "localhost:3000"), (" 127.0.0.1:81 ", "127.0.0.1:81"), ("[::1]:9", "[::1]:9")],
)
def test_an_address_is_read_and_shown(text, shown):
    assert str(parse_address(text)) == shown


@pytest.mark.parametrize("text", ["", "3000", ":3000", "a:", "a:b", "a:0", "a:65536", "tcp://a:1"])
def test_anything_else_is_quoted_in_the_error(text):
    with pytest.raises(UserError, match=repr(text)):
        parse_address(text)
