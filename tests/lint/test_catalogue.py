import re
from pathlib import Path

import pytest

import ebnlang
from ebnlang.loading import read_network
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.vocabulary import STANDARD
from ebnlang.source.bundled import bundled_folder
from ebnlang.syntax.fields import PART_KINDS, SENSOR_NAME
from ebnlang.syntax.tree import occurrences
from tools.lints_page import PAGE, diagnostics_of, entries, page


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m tools.lints_page"


@pytest.mark.parametrize("entry", [e for e in entries() if e.example], ids=lambda e: e.code)
def test_an_example_earns_its_code(entry):
    first = diagnostics_of(entry.example)[0]
    assert (first.code, first.severity) == (entry.code, entry.severity)


def test_every_code_in_the_source_is_documented():
    source = "".join(p.read_text("utf-8") for p in Path(ebnlang.__file__).parent.rglob("*.py"))
    used = set(
        re.findall(r'(?:(?<![\w.])error|(?<![\w.])warning|repeated)\(\s*"([a-z-]+)",', source)
    )
    used |= {f"undefined-{what.lower()}" for what in (*PART_KINDS, "parameter", "input")}
    assert used | {"unknown-action", "unknown-input", "unreadable-file"} == {
        entry.code for entry in entries()
    }


def test_the_standard_names_are_those_that_the_agent_provides():
    registry = standard_registry()
    assert set(STANDARD.actions) == set(registry.action_names)
    assert set(STANDARD.measures) == set(registry.measure_names)
    assert "EnemyInSight" in STANDARD.propositions
    trees = [read_network(path).trees[-1] for path in bundled_folder("stdlib").glob("*.ebn")]
    sensors = {o.word.text for tree in trees for o in occurrences(tree) if o.spec is SENSOR_NAME}
    # A term's functor would make near misses of common words: `Seen` of `Sees(1)`.
    assert set(STANDARD.propositions) == {name for name in sensors if "(" not in name}
