"""No text whatever ends in a traceback: in the linker, a lint, a report or the formatter."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from ebnlang.cli.diagnostics import render
from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.linker import link
from ebnlang.lint.linter import check
from ebnlang.loading import read_source
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.decoding import decode
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import format_source
from tests.link.texts import mutations, soup


def survives(text):
    source = Source("any.ebn", text)
    report = check(link(source, None, read_source), STANDARD)
    network = report.linked.network
    assert (network is None) == report.fails(strict=False)
    for found in report.diagnostics:
        assert 0 <= found.span.start <= found.span.end <= len(found.span.source.text)
        assert all(line.plain.isprintable() for line in render(found))
    if network:
        assert from_json(to_json(network)) == network
        again = Source("any.ebn", format_source(source))
        assert link(again, None, read_source).network == network
        assert format_source(again) == again.text


@settings(max_examples=400)
@given(st.text() | soup | mutations())
def test_any_text(text):
    survives(text)


@given(st.binary())
def test_any_bytes(data):
    text = ""
    with suppress(UserError):
        text = decode(data, "any.ebn")
    survives(text)
