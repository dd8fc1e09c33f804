"""What one file of source cannot show: imports, and compiled networks."""

from ebnlang.engine.compiled import write_compiled
from ebnlang.lint.linter import check
from ebnlang.loading import read_network

LIBRARY = "Module action Build cost 5 effects Hut endModule"
MAIN = """Import "library.ebn"
Goal condition Hut endGoal
Module action Rent cost Price effects Hut 0.5 endModule
"""


def report_on(folder, text):
    (folder / "library.ebn").write_text(LIBRARY)
    (folder / "main.ebn").write_text(text)
    return check(read_network(folder / "main.ebn"))


def once_compiled(folder, report):
    write_compiled(report.linked.network, folder / "main.ebnc", report.allowed)
    return [each.code for each in check(read_network(folder / "main.ebnc")).diagnostics]


def test_the_one_report_is_in_the_linted_file_and_labels_the_other_costs(tmp_path):
    [found] = report_on(tmp_path, MAIN).diagnostics
    assert (found.code, found.span.text) == ("unused-cost", "Price")
    assert [label.span.text for label in found.labels] == ["5"]


def test_a_compiled_network_is_warned_unless_its_source_allowed_it(tmp_path):
    assert once_compiled(tmp_path, report_on(tmp_path, MAIN)) == ["unused-cost"]
    allowed = report_on(tmp_path, MAIN.replace("endModule", "endModule  # allow: unused-cost"))
    assert (allowed.diagnostics, once_compiled(tmp_path, allowed)) == ((), [])


def test_a_planned_network_is_clean_also_when_compiled(tmp_path):
    report = report_on(tmp_path, MAIN + "Parameters name Spreading value planned endParameters")
    assert (report.diagnostics, once_compiled(tmp_path, report)) == ((), [])
