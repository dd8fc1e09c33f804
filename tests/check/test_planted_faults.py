"""Faults that blind search would not find, each beside a twin that just misses it."""

from itertools import cycle, product

import pytest

import ebnlang
from benchmarks.planted import GUARDS, PLANTS, SPREADINGS, planted
from ebnlang.check.budget import SECOND, Budget
from ebnlang.check.checker import check
from ebnlang.engine.scenarios import run_scenarios

# Every fault under both spreadings and behind two guards; the benchmark tries every pairing.
CASES = [
    (plant, guard, spreading, seed)
    for seed, ((plant, spreading), guard) in enumerate(
        zip(product(PLANTS, SPREADINGS), cycle([*GUARDS, "truths"]))
    )
]


def failures(text):
    return [failure is not None for _, failure in run_scenarios(ebnlang.loads(text))]


@pytest.mark.parametrize(("plant", "guard", "spreading", "seed"), CASES)
def test_the_fault_is_found_and_its_twin_is_silent(plant, guard, spreading, seed):
    faulty = planted(plant, guard, spreading, seed, modules=3)
    (finding,) = check(ebnlang.loads(faulty), seed).findings
    assert (finding.code, finding.name) == PLANTS[plant][:2]
    assert finding.explanations
    assert "Cue" not in finding.scenario
    assert failures(f"{faulty}\n{finding.scenario}") == [True]

    sound = planted(plant, guard, spreading, seed, sound=True, modules=3)
    report = check(ebnlang.loads(sound), seed)
    assert (report.findings, report.notes) == ([], [])


def test_a_finding_gives_just_the_truths_that_it_needs():
    network = ebnlang.loads(planted("a rival", "truths", "local", 5, modules=40))
    (charge,) = (module for module in network.modules if module.name == "Charge")
    needed = {need.proposition for need in charge.preconditions if not need.negated}
    (finding,) = check(network, budget=Budget(2 * SECOND)).findings
    text = planted("a rival", "truths", "local", 5, modules=40) + "\n" + finding.scenario
    given, after, _ = ebnlang.loads(text).scenarios[0].steps
    assert dict(given.values) == dict.fromkeys({"Danger", *needed}, 1)
    assert after.cycles == 5


def test_a_large_network_keeps_to_its_budget_and_says_what_it_left_out():
    network, seen = ebnlang.loads(planted("a rival", "truths", "local", 0, modules=2_000)), []
    budget = Budget(3 * SECOND, lambda stage, done, total: seen.append((stage, done, total)))
    report = check(network, budget=budget)
    assert 0.7 < report.spent < 1.1
    assert seen == sorted(seen, key=lambda each: each[1])
    assert len({stage for stage, _, _ in seen}) > 1
    assert "never-wins" not in {finding.code for finding in report.findings}
    assert "had too short a trial" in report.notes[-1]
