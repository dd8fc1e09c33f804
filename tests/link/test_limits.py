import pytest

from ebnlang import CompileError, load, loads
from ebnlang.engine import scenarios
from ebnlang.source import limits
from ebnlang.source.errors import UserError
from ebnlang.source.limits import Budget
from ebnlang.source.span import Source, Span
from ebnlang.syntax.front_ends import draft
from ebnlang.syntax.lexer import scan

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


@pytest.mark.parametrize(
    ("limit", "path", "line"),
    [
        (limits.WORDS, "a.ebn", "1 # 1 1\n"),
        (limits.WORDS, "a.bdi", "1 /* 1 1 */\n"),
        (limits.LITERALS, "a.bdi", "bel(a, P). % bel\n"),
    ],
)
def test_a_count_goes_on_from_earlier_files_and_passes_over_comments(limit, path, line):
    budget, source = Budget(), Source(path, line * 3)
    budget.spend(limit, limit.most - 5, Span(source, 0, 0))
    draft(source, budget)
    with pytest.raises(CompileError, match=f"{path}:3:1: .* {limit.most:,} {limit.what}"):
        draft(source, budget)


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


@pytest.mark.parametrize(("lasting", "is_run"), [(5, True), (6, False)])
def test_the_cycles_of_all_scenarios_count_together(monkeypatch, lasting, is_run):
    monkeypatch.setattr(scenarios, "TEST_CYCLES", limits.TEST_CYCLES._replace(most=20))
    network = loads(f"""{SMALL}
        Scenario name A after 4 after 4 endScenario
        Scenario name B after 8 expect Not X for {lasting} endScenario""")
    if is_run:
        assert [failure for _, failure in scenarios.run_scenarios(network)] == [None, None]
    else:
        with pytest.raises(UserError, match=r"for 21 cycles: .* limit of 20"):
            next(scenarios.run_scenarios(network))
