import json
from pathlib import Path

import pytest

import ebnlang

CASES = sorted((Path(__file__).parent.parent / "conformance").glob("*.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_mind_conforms(case):
    mind = ebnlang.Mind(ebnlang.load(case.with_suffix(".ebn")))
    for cycle in json.loads(case.read_text()):
        assert list(mind.step(cycle["inputs"])) == cycle["selected"]
        assert mind.activation == pytest.approx(cycle["activation"], rel=1e-6, abs=1e-6)
