"""Turns a task into a network, and plays it with a Mind in a world that obeys its actions."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

import ebnlang
from benchmarks.tasks.rules import tree_for
from benchmarks.tasks.task import Action, Task

CYCLES_A_COST = 4
GIVE_UP = 12  # times the cheapest plan
SLIPS, THEFTS = 0.2, 3
STRENGTHS = 1.0, 0.6, 0.3
NOISE = 0.1
# `local` reads no cost, so there a unit of cost lowers the expectations by this factor.
LOCAL_DISCOUNT = 0.9

PLANNED = {"Spreading": "planned"}


class World(NamedTuple):
    mishaps: bool = False  # one run in five does nothing, and three times an item is lost
    reports: bool = False  # the mind is told the outcome of each run
    goals: bool = False  # each fact that is wanted is a goal of its own, of another strength
    limbs: bool = False  # walking takes the legs and all else the hands, so two can run at once
    ramps: bool = False  # what a run adds grows from 0 to 0.5 as it goes on, and holds at 0.7
    noise: bool = False  # each truth is up to 0.1 off, anew in every cycle


PLAIN = World()


def network_of(
    task: Task, parameters: Mapping[str, object] = PLANNED, world: World = PLAIN
) -> ebnlang.Network:
    blocks = [f"Resource name {name} endResource" for name in ("Hands", "Legs")[: 1 + world.limbs]]
    if world.goals:
        for fact, strength in zip(task.goal, STRENGTHS, strict=False):
            blocks.append(f"Goal condition {fact} strength {strength} context Not {fact} endGoal")
    else:
        blocks.append("Goal condition Done endGoal")
        needs = " ".join(task.goal)
        blocks.append(
            f"Module precondition {needs} action Finish effects Done using Hands endModule"
        )
    is_planned = parameters.get("Spreading") == "planned"
    for name, needed, adds, removes, cost in task.actions:
        price, sure = (f"cost {cost}", 1) if is_planned else ("", LOCAL_DISCOUNT**cost)
        effects = [*adds, *(f"Not {fact}" for fact in removes)]
        limb = "Legs" if world.limbs and name.startswith("GoTo") else "Hands"
        blocks.append(
            f"Module precondition {' '.join(needed)} action {name} {price} "
            f"effects {' '.join(f'{each} {sure:.4f}' for each in effects)} using {limb} endModule"
        )
    settings = " ".join(f"name {name} value {value}" for name, value in parameters.items())
    return ebnlang.loads("\n".join([*blocks, f"Parameters {settings} endParameters"]))


def play(
    task: Task, parameters: Mapping[str, object] = PLANNED, world: World = PLAIN
) -> float | None:
    """The cycles taken over those of the cheapest plan, or None if the agent never finished."""
    mind = ebnlang.Mind(network_of(task, parameters, world))
    return _play(task, world, mind.network.inputs, mind.step, mind.report)


def play_rules(task: Task, world: World = PLAIN) -> float | None:
    """The same for the control, which heeds no reports."""
    inputs = network_of(task, world=world).inputs
    return _play(task, world, inputs, tree_for(task), lambda name, worked: None)


def _play(
    task: Task,
    world: World,
    inputs: Sequence[str],
    step: Callable[[dict[str, float]], Sequence[str]],
    report: Callable[[str, bool], None],
) -> float | None:
    """An action works once it has run for its cost without a break, with all that it needs."""
    actions = {action.name: action for action in task.actions}
    chance, state = Random(task.name), set(task.start)
    best = task.cheapest * CYCLES_A_COST
    thefts = chance.sample(range(best), THEFTS * world.mishaps)
    runs: dict[str, int] = {}  # the cycles that each has lasted
    for cycle in range(best * GIVE_UP):
        if state.issuperset(task.goal):
            return cycle / best
        if cycle in thefts and (items := sorted(f for f in state if f.startswith("Has"))):
            state.remove(chance.choice(items))
        truths = dict.fromkeys(inputs, 0.0)
        for name, lasted in runs.items() if world.ramps else ():
            truths |= dict.fromkeys(actions[name].adds, 0.5 * lasted / _length(actions[name]))
        truths |= dict.fromkeys(state & truths.keys(), 0.7 if world.ramps else 1.0)
        if world.noise:
            truths = {name: abs(truth - NOISE * chance.random()) for name, truth in truths.items()}
        selected = [actions[name] for name in step(truths) if name in actions]
        runs = {a.name: runs.get(a.name, 0) + 1 for a in selected if state.issuperset(a.needs)}
        for action in selected:
            if runs.get(action.name) == _length(action):
                del runs[action.name]
                worked = not (world.mishaps and chance.random() < SLIPS)
                if worked and state.issuperset(action.needs):
                    state = state.difference(action.removes).union(action.adds)
                if world.reports:
                    report(action.name, worked)
    return None


def _length(action: Action) -> int:
    return action.cost * CYCLES_A_COST
