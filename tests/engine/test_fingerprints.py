"""A batch gives a mind's own words, though it explains each fingerprint only once."""

from hypothesis import given, settings

import ebnlang
from ebnlang.engine.explain.cycle_batch import CycleBatch
from tests.engine.networks import (
    chances,
    random_inputs,
    random_network,
    with_learning,
    with_numbers,
)

CYCLES = 80


def words_by_fingerprint(network, table, chance=None):
    mind = ebnlang.Mind(network)
    batch, words = CycleBatch(mind, len(table)), []
    for inputs in table:
        selected = mind.step(inputs)
        batch.keep()
        words.append([*map(str, mind.explain().modules)])
        if chance and selected and chance.random() < 0.05:
            mind.report(selected[0], chance.random() < 0.5)
    found = {}
    for cycle, fingerprints in enumerate(batch.close()):
        for module, each in enumerate(fingerprints):
            if each not in found:
                found[each] = {str(batch.explainer_of(cycle)(module))}
            found[each].add(words[cycle][module])
    return found


@settings(max_examples=60)
@given(chances)
def test_a_fingerprint_stands_for_one_text(chance):
    network = random_network(chance, most_goals=3)
    if chance.random() < 0.5:
        network = with_numbers(chance, with_learning(chance, network))
    table = [random_inputs(chance, network)]
    while len(table) < CYCLES:  # one input changes at a time, so that much repeats
        change = [*random_inputs(chance, network).items()]
        table += [table[-1] | dict(chance.sample(change, bool(change)))] * chance.choice([1, 1, 4])
    found = words_by_fingerprint(network, table, chance)
    assert [texts for texts in found.values() if len(texts) > 1] == []


def test_a_mind_that_settles_or_fades_has_few():
    table = [{"EnemyInSight": 1, "Health": 40}] * 100 + [{"Health": 100}] * 100
    found = words_by_fingerprint(ebnlang.load("veteran"), table)
    assert len(found) < 1.5 * len(set().union(*found.values()))
