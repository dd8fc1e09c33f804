"""Each target, run for real, selects as a Mind does: in straight lines, and in loops."""

import random

import pytest

import ebnlang
from benchmarks.tasks.domains import tasks
from benchmarks.tasks.playing import network_of, play
from ebnlang.export.targets import TARGETS
from tests.export import cases, hosts
from tests.link.texts import NUMBERS

every_target = pytest.mark.parametrize("target", TARGETS)
PLANNED = "Parameters name Spreading value planned endParameters"


def check(target, some, folder, **options):
    assert cases.first_differences(some, hosts.run(target, some, folder, **options)) == []


@every_target
def test_the_conformance_cases(target, tmp_path):
    takes_names = TARGETS[target].takes_names
    both = ((path, unrolls) for path in cases.CONFORMANCE for unrolls in (True, False))
    check(target, [cases.conformance_case(path, takes_names, u) for path, u in both], tmp_path)


@every_target
def test_random_networks(target, tmp_path):
    takes_names, first = TARGETS[target].takes_names, 100 * list(TARGETS).index(target)
    seeds = range(first, first + 24)
    check(target, [cases.random_case(seed, takes_names, seed % 2 == 0) for seed in seeds], tmp_path)


@every_target
def test_a_task_with_circles_and_the_whole_language(target, tmp_path, monkeypatch):
    task, script, step = next(tasks("porter", 0)), [], ebnlang.Mind.step
    network = network_of(task)

    def noting(mind, inputs):
        script.append(("step", cases.whole(network, inputs)))
        return step(mind, inputs)

    with monkeypatch.context() as patch:
        patch.setattr(ebnlang.Mind, "step", noting)
        play(task)
    some, chance = [hosts.Case(network, script[:150])], random.Random(1)
    for other in (
        ebnlang.loads(NUMBERS),
        ebnlang.loads(NUMBERS + PLANNED),
        ebnlang.load("tactician"),
    ):
        steps = [
            {n: chance.randint(0, 10 if n in other.measures else 1) for n in other.inputs}
            for _ in range(30)
        ]
        some.append(hosts.Case(other, [("step", each) for each in steps]))
    check(target, some, tmp_path)


@pytest.mark.parametrize(
    "flags",
    [
        "g++ -std=c++11 -x c++ -O1",
        "gcc -std=c99 -O2 -march=native",
        "gcc -std=c99 -O1 -DN0_NO_LANES -DN1_NO_LANES",
    ],
)
def test_c_with_other_flags_gives_the_same_bits(flags, tmp_path):
    hosts.need(flags.split()[0])
    some = [cases.random_case(seed, False, seed < 1005) for seed in range(1000, 1007)]
    assert hosts.run("c", some, tmp_path, compiler=flags.split()) == hosts.run("js", some, tmp_path)
