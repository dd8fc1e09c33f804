"""What `observe(trace=...)` adds to a step of an Agent and of a bare Mind, on deathmatch-12.

    python -m benchmarks.recording

A measure is one look-up and a behaviour only yields, so this is the worst case: a real game's own
work comes on top of both times. Short turns with and without a trace alternate, and the best of
each is kept, so that other work on the machine counts as little as it can.
"""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ebnlang
from benchmarks.script import at_most, parser_for, print_head, print_row, run
from ebnlang.agent import action, measure

NETWORK = Path(__file__).with_name("networks") / "deathmatch-12.ebn"
STEPS = 500  # in a turn
MOST_ADDED_PERCENT = 25

Inputs = dict[str, float]
Player = tuple[ebnlang.Agent | ebnlang.Mind, Callable[[Inputs], object]]


def an_agent(network: ebnlang.Network) -> Player:
    def behave(body: Inputs) -> Iterator[str]:
        while True:
            yield "BUSY"

    def reader(name: str) -> Callable[[Inputs], float]:
        return measure(name)(lambda body: body[name])

    for module in network.modules:
        action(module.action)(behave)
    body: Inputs = {}
    agent = ebnlang.Agent(network, [behave, *map(reader, network.inputs)], body)
    return agent, lambda inputs: (body.update(inputs), agent.step())


def a_mind(network: ebnlang.Network) -> Player:
    mind = ebnlang.Mind(network)
    return mind, mind.step


def inputs_of_a_turn(network: ebnlang.Network, changes: float) -> list[Inputs]:
    """In each step, each input takes a new value with this chance."""
    chance, now, turn = Random(0), dict.fromkeys(network.inputs, 0.0), []
    for _ in range(STEPS):
        now = now | {name: chance.random() for name in now if chance.random() < changes}
        turn.append(now)
    return turn


def microseconds(step: Callable[[Inputs], object], turn: list[Inputs]) -> float:
    began = time.perf_counter()
    for inputs in turn:
        step(inputs)
    return (time.perf_counter() - began) / len(turn) * 1e6


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--turns", type=int, default=200, help=f"of {STEPS} steps each")
    turns, network = parser.parse_args().turns, ebnlang.load(NETWORK)
    print_head("Stepping", "Inputs that change", "µs", "With a trace", "Adds", "Limit, %")
    all_met = True
    for name, make in ("`Agent`", an_agent), ("`Mind`", a_mind):
        for changes in 0.1, 1:
            turn = inputs_of_a_turn(network, changes)
            (_, plain), (subject, traced) = make(network), make(network)
            with TemporaryDirectory() as folder, ebnlang.observe(subject, Path(folder) / "t"):
                times = [
                    [microseconds(each, turn) for each in (plain, traced)] for _ in range(turns)
                ]
            without, with_trace = map(min, zip(*times, strict=True))
            added = 100 * (with_trace / without - 1)
            all_met &= added <= MOST_ADDED_PERCENT
            figures = f"{without:.1f}", f"{with_trace:.1f}", f"{added:.0f}%"
            print_row(name, f"{changes:.0%}", *figures, at_most(added, MOST_ADDED_PERCENT))
    return int(not all_met)


if __name__ == "__main__":
    run(main)
