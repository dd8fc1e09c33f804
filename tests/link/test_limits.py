import pytest

from ebnlang import CompileError, load, loads
from ebnlang.source import limits
from ebnlang.source.budget import Budget
from ebnlang.source.errors import UserError
from ebnlang.source.span import Source
from ebnlang.syntax.scanner import scan

SMALL = "Goal condition Won endGoal Module action X endModule"


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (limits.MODULES, lambda count: "Override Module endModule " + "Module endModule " * count),
        (limits.GOALS, lambda count: "Goal endGoal " * count),
        (limits.LITERALS, lambda count: "Module using R effects " + "P " * count),
    ],
    ids=["modules", "goals", "literals"],
)
def test_a_count_may_reach_its_limit_but_not_pass_it(limit, text):
    budget = Budget()
    scan(Source("", text(limit.most)), budget)
    assert budget.left(limit) == 0
    with pytest.raises(CompileError, match=f"{limit.most:,} {limit.what}") as refusal:
        loads(text(limit.most + 1))
    assert [found.code for found in refusal.value.diagnostics] == ["too-large"]


@pytest.mark.parametrize(("suffix", "comment"), [(".ebn", "# 1 1\n"), (".bdi", "/* 1 1 */")])
def test_words_are_counted_before_they_are_read(tmp_path, suffix, comment):
    path = (tmp_path / "many").with_suffix(suffix)
    path.write_text(comment + "1 " * (limits.WORDS.most + 1))
    with pytest.raises(CompileError, match="1,500,000 words") as refusal:
        load(path)
    [found] = refusal.value.diagnostics
    assert found.span.start == len(comment) + 2 * limits.WORDS.most


def test_the_literals_of_a_bdi_file_are_counted_before_they_are_read(tmp_path):
    (path := tmp_path / "many.bdi").write_text("bel(a, P). % bel\n" * (limits.LITERALS.most + 1))
    with pytest.raises(CompileError, match=r"many.bdi:200001:1: .* 200,000 literals"):
        load(path)


def test_source_is_counted_over_all_files(tmp_path):
    half = "#" * (limits.SOURCE_BYTES.most // 2)
    for name, text in ("a", f'Import "b.ebn" {SMALL} {half}'), ("b", half), ("c", half * 3):
        (tmp_path / f"{name}.ebn").write_text(text)
    for name in "ac":
        with pytest.raises(UserError, match="8 MiB"):
            load(tmp_path / f"{name}.ebn")


def test_imports_go_64_deep(tmp_path):
    for depth in range(65):
        (tmp_path / f"{depth}.ebn").write_text(f'Import "{depth + 1}.ebn"')
    (tmp_path / "65.ebn").write_text(SMALL)
    assert load(tmp_path / "1.ebn") == loads(SMALL)
    with pytest.raises(CompileError, match="64 imports"):
        load(tmp_path / "0.ebn")
