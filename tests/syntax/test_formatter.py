import random

import pytest

from ebnlang import CompileError, loads
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import WIDTH, format_source
from ebnlang.syntax.parser import parse
from tests.link.texts import EVERYTHING
from tools.lints_page import diagnostics_of


def formatted(text):
    return format_source(Source("bot.ebn", text))


def comments(text):
    return [span.text.rstrip() for span in parse(Source("", text)).comments]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        (EVERYTHING, EVERYTHING),
        ("\n\nIMPORT  Veteran\n\n\n\nimport “a\\b.ebn”", 'Import veteran\n\nImport "a/b.ebn"\n'),
        ("Import 'a\"b.ebn'", "Import 'a\"b.ebn'\n"),
        (
            "goal\ncondition: not 'A';\nstrength 0,5 ENDGOAL",
            "Goal condition Not A strength 0.5 endGoal\n",
        ),
        (
            "Remove Goal A # gone\n# why\nModule action X effect A .5 B 1. endModule Remove Mood M",
            "Remove Goal A  # gone\n\n# why\nModule\n  action X\n  effects A 0.5 B 1.0\nendModule\n"
            "\nRemove Mood M\n",
        ),
        (
            "Goal # one\ncondition A context B // two\nC\n   # three\nendGoal # four",
            "Goal  # one\n  condition A\n  context B  // two\n    C\n  # three\nendGoal  # four\n",
        ),
        (
            "parameters name Inertia\nvalue 1 endparameters",
            "Parameters name Inertia value 1 endParameters\n",
        ),
    ],
)
def test_the_layout(before, after):
    assert formatted(before) == after


def test_a_long_list_is_wrapped_between_its_entries():
    text = formatted(
        f"Module action X effects {' '.join(f'Not P{n} 0.5' for n in range(40))} endModule"
    )
    lines = text.splitlines()
    assert max(map(len, lines)) <= WIDTH
    assert len(lines) > 5
    assert all(line.startswith("    Not P") for line in lines[3:-1])


@pytest.mark.parametrize("fields", ["effects A 0,625", "effects Priority 0.5"])
def test_a_doubtful_block_is_left_so_that_its_warning_stays(fields):
    text = f"Module  action X {fields} endModule\n"
    assert formatted(text) == text


def test_text_that_does_not_parse_is_refused():
    with pytest.raises(CompileError, match="endModule"):
        formatted("Module action X")


def test_comments_anywhere_are_kept_with_the_meaning_and_the_layout_is_stable():
    edits = "Import senses Remove Mood Rush Override Module name Crêpe effects Hungry endModule "
    words = (edits + EVERYTHING.partition("\n\n")[2]).split()
    gaps = [" "] * 12 + [
        "\n",
        "\n\n",
        " # a\n",
        "\n// b \n",
        "\n\n#\n\n",
        " # allow: unreachable-goal\n",
    ]
    for seed in range(30):
        chance = random.Random(seed)
        text = "".join(chance.choice(gaps) + word for word in words) + chance.choice(gaps)
        once = formatted(text)
        assert formatted(once) == once
        assert comments(once) == comments(text)
        assert loads(once) == loads(text)
        assert [d.code for d in diagnostics_of(once)] == [d.code for d in diagnostics_of(text)]
