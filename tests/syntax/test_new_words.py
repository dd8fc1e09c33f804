"""No old file changes its meaning, even if every name in it has since become a keyword."""

import json
import random
import re

import pytest

from ebnlang import loads
from ebnlang.link.json_form import to_json
from ebnlang.source.span import Source
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.grammar import soft_keywords

WORDS = list(soft_keywords().values())


def old_file(chance):
    """In the first release's syntax, with the names N0, N1... in every place that takes one."""
    names = [f"N{number}" for number in range(len(WORDS))]
    measure, sensed, *propositions = chance.sample(names, len(names))
    resources, modules = chance.sample(names, 3), chance.sample(names, 5)

    def some(pool, least=0, nots=("", "", "Not "), numbers=("",), joints=(" ",)):
        chosen = chance.sample(pool, chance.randint(least, 3))
        items = (f"{chance.choice(nots)}{name} {chance.choice(numbers)}" for name in chosen)
        return chance.choice(joints).join(items)

    def block(kind, *fields):
        parts = [kind, *chance.sample(fields, len(fields)), f"end{kind.split()[-1]}"]
        return chance.choice([" ", "\n"]).join(parts)

    def lists():
        return (
            f"precondition {some([*propositions, sensed], joints=(' ', ' And '))}",
            f"effects {some(propositions, numbers=('', 0.5, 1))}",
            f"using {some(resources, nots=('',), numbers=('', 2, 20))}",
        )

    context = f"context {sensed} {some(propositions, joints=(' ', ' Or ', ' And '))}"
    blocks = [
        block("Goal", f"condition {propositions[0]}", "strength 0.5", context),
        block("Sensor", f"name {sensed}", f"input {measure}", "trueAt 1", "falseAt 9"),
        *(
            block("Resource", f"name {n}", f"amount {chance.choice([measure, 2])}")
            for n in resources
        ),
        *(
            block("Module", f"name {n}", f"action {chance.choice(names)}", *lists())
            for n in modules
        ),
        block("Extend Module", f"name {modules[0]}", *lists()),
        block("Mood", f"name {names[0]}", f"when {sensed}", f"strength {propositions[0]} 1"),
        f"Remove Module {modules[-1]}",
        f"Scenario given {measure} 3 {sensed} 1 after 2 expect {some(modules[:-1], 1)} for 2 "
        f"name {chance.choice(names)} endScenario",
    ]
    return "\n".join(chance.sample(blocks, len(blocks)))


def renamed(text, words):
    return re.sub(r"\bN([0-9]+)\b", lambda match: words[int(match[1])], text)


@pytest.mark.parametrize("seed", range(60))
def test_a_network_whose_names_are_the_new_words(seed):
    chance = random.Random(seed)
    text = old_file(chance)
    words = [chance.choice([w, w, w.upper(), w.title()]) for w in chance.sample(WORDS, len(WORDS))]
    expected = json.loads(renamed(json.dumps(to_json(loads(text))), words))
    assert expected["version"] == 1
    assert to_json(loads(renamed(text, words))) == expected
    assert to_json(loads(format_source(Source("", renamed(text, words))))) == expected
