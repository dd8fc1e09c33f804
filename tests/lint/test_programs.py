"""Small programs, parted by `---`. A line that earns reports ends `# => code: words; code`."""

from pathlib import Path

import pytest

from tools.lints_page import diagnostics_of


def programs():
    for path in sorted(Path(__file__).with_name("programs").iterdir()):
        line = 1
        for text in path.read_text(encoding="utf-8").split("---\n"):
            yield pytest.param(text, id=f"{path.name}:{line}")
            line += text.count("\n") + 1


@pytest.mark.parametrize("text", list(programs()))
def test_a_program_earns_the_reports_in_its_comments_and_no_others(text):
    lines = [line.partition("  # => ") for line in text.splitlines()]
    expected = {
        (number, code): words
        for number, (_, _, reports) in enumerate(lines, 1)
        for code, _, words in (report.partition(": ") for report in reports.split("; ") if report)
    }
    found = diagnostics_of("\n".join(source for source, _, _ in lines))
    assert sorted((each.line, each.code) for each in found) == sorted(expected), found
    for each in found:
        assert each.hint
        assert expected[each.line, each.code] in f"{each.message} {each.hint}"
