import pytest

import ebnlang
from ebnlang.lint.linter import check
from ebnlang.loading import read_network
from tests.test_docs import ROOT, blocks
from tools.lints_page import diagnostics_of


@pytest.mark.parametrize("text", blocks(ROOT / "docs" / "language" / "syntax.md", "ebn"))
def test_the_examples_of_the_language_lint_clean(text):
    assert list(map(str, diagnostics_of(text))) == []


def test_a_field_that_is_read_as_an_effect_stays_one():
    text = "Goal condition Dead endGoal Module action Zap effects Dead 0.9 cooldown 1 endModule"
    [module] = ebnlang.loads(text).modules
    assert ([str(e.literal) for e in module.effects], module.cooldown) == (["Dead", "cooldown"], 0)
    [found] = diagnostics_of(text)
    mended = text.replace(found.span.text, found.replacement)
    assert (ebnlang.loads(mended).modules[0].cooldown, diagnostics_of(mended)) == (1, ())


def test_a_change_that_serves_no_goal_is_pointed_at():
    burn, _ = diagnostics_of("""
        Goal condition Wood >= 3 endGoal
        Module action Chop effects Wood += 1 endModule
        Module action Burn effects Wood -= 1 Heat += 2 endModule
        Module precondition Heat > 5 action Bask endModule
    """)
    assert [(label.span.text, label.message) for label in burn.labels] == [
        ("Wood", "nothing else needs less of this"),
        ("Heat", "`Bask` needs more of this, but serves no goal either"),
    ]


def test_a_comparison_beside_a_bdi_file_is_no_belief(tmp_path):
    (tmp_path / "mind.bdi").write_text("identity(bot).\ndes(bot, Feast).\n")
    (tmp_path / "it.ebn").write_text(
        'Import "mind.bdi" Module precondition Wood >= 3 action Cook effects Feast endModule'
    )
    report = check(read_network(tmp_path / "it.ebn"))
    assert report.linked.network.beliefs is not None
    assert list(map(str, report.diagnostics)) == []
