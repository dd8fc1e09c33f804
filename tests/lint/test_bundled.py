import pytest

from ebnlang.cli.commands.fmt import format_file
from ebnlang.engine.compiled import write_compiled
from ebnlang.lint.linter import check
from ebnlang.loading import read_network
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.bundled import bundled_networks

FILES = bundled_networks()


@pytest.mark.parametrize("name", FILES)
def test_a_bundled_file_passes_strict_also_when_compiled(name, tmp_path):
    report = check(read_network(FILES[name]), STANDARD)
    assert list(map(str, report.diagnostics)) == []
    if report.linked.network.goals:
        write_compiled(report.linked.network, compiled := tmp_path / "it.ebnc", report.allowed)
        assert list(map(str, check(read_network(compiled), STANDARD).diagnostics)) == []


@pytest.mark.parametrize("name", [name for name in FILES if FILES[name].suffix == ".ebn"])
def test_a_bundled_file_has_the_one_layout(name):
    assert not format_file(FILES[name], write=False), "run: ebn fmt specs stdlib"
