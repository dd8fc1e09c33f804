"""Says what a stall is: a circle, a dead end, or a mind that is busy with something else."""

from bisect import bisect_left

import numpy as np

from ebnlang.check.cone import Cone
from ebnlang.check.evidence import Evidence
from ebnlang.check.findings import Finding, labels
from ebnlang.check.inputs import Floats
from ebnlang.check.trials import Flags, History
from ebnlang.check.world import Runs
from ebnlang.link.network import Expect, Literal, Module
from ebnlang.source.wording import quote, quoted_listing

CODE = "stalls"
_NO_WAY = "chance found no way either; see that the effects say all that happens"


def circle_of_needs(cone: Cone) -> Finding | None:
    """Each step waits for another. What a module undoes may be the game's to give at first."""
    search, relations, goal = cone.search, cone.search.relations, cone.goal
    if relations.reach.is_reachable(goal) or search.allows(goal.span, "unreachable-goal"):
        return None
    modules = [search.network.modules[each] for each in cone.modules]
    awaited = list(dict.fromkeys(p for module in modules for p in relations.reach.awaited(module)))
    may_be_given = any(need.negated or relations.servers(need.opposite) for need in awaited)
    if not awaited or may_be_given or not relations.fits[cone.modules].all():
        return None
    message = (
        f"{quote(goal.name)} is never reached: its steps wait for one another in a circle, "
        f"for want of {quoted_listing(awaited)}"
    )
    places = labels((need.span, "this is never true") for need in awaited)
    hint = "add a module that can start without any of them"
    return Finding(CODE, goal.name, message, goal.span, hint=hint, labels=places)


def describe(cone: Cone, start: History, run: Runs, has_a_way: bool) -> Finding:
    situation = cone.search.replayer.situation(start)
    opening = f"{quote(cone.goal.name)} is never reached from a start {situation}"
    tell = _endless if cone.is_open(run.values[0]) else _dead_end
    return tell(cone, opening, run, has_a_way)


def _endless(cone: Cone, opening: str, run: Runs, has_a_way: bool) -> Finding:
    search, goal = cone.search, cone.goal
    looping = [search.network.modules[each] for each in np.flatnonzero(run.looping[0])]
    names = [module.name for module in looping]
    late = {selected.tobytes() for _, selected in run.path[-len(run.path) // 3 :] if selected.any()}
    if not names:
        ending = "in the end nothing runs"
    elif len(late) > 1 and len(names) > 1:
        ending = f"it goes round in a circle of {quoted_listing(names)}"
    else:
        ending = f"in the end only {quoted_listing(names)} run{'s' * (len(names) == 1)}"
    hint = _NO_WAY
    if has_a_way:
        hint = "there is a way, so see what keeps its next step from running"
        hint += ", or try `Spreading planned`" * (not search.network.parameters.is_planned)
    search.replayer.replay(_history_of(run, len(run.path)))
    idle = [name for name in _next_steps(cone, run) if name not in names]
    whys = search.replayer.explain([*idle[:1], *names])
    places = labels((module.span, "this runs instead") for module in looping)
    return Finding(CODE, goal.name, f"{opening}: {ending}", goal.span, whys, None, hint, places)


def _next_steps(cone: Cone, run: Runs) -> list[str]:
    """Those that are executable at the end and would be of use, and then the goal's own."""
    search, relations = cone.search, cone.search.relations
    executability = run.readings[0, search.reader.executability]
    lacking = {p for p in (*cone.needs, cone.goal.condition) if not cone.holds(p, run.values[0])}
    able = [m for m in cone.modules if executability[m] and lacking.intersection(relations.made(m))]
    own = relations.servers(cone.goal.condition)
    return [search.network.modules[module].name for module in (*able, *own)]


def _dead_end(cone: Cone, opening: str, run: Runs, has_a_way: bool) -> Finding:
    replayer, goal = cone.search.replayer, cone.goal
    states = [*(values for values, _ in run.path), run.values[0]]
    after = bisect_left(states, True, lo=1, key=lambda values: not cone.is_open(values))
    fatal, lost = _culprit(cone, states[after - 1], states[after], run.path[after - 1][1])
    message = f"{opening}: {quote(fatal.name)} undoes {quote(lost)}, and then no way is left"
    replayer.replay(played := _history_of(run, after))
    whys, scenario, hint = replayer.explain([fatal.name]), None, _NO_WAY
    if has_a_way:
        hint = f"give {quote(fatal.name)} a precondition that forbids the dead end"
        whys, scenario = _forbidding(cone, fatal, played) or (whys, None)
    places = labels([(fatal.span, "this leads into the dead end")])
    return Finding(CODE, goal.name, message, goal.span, whys, scenario, hint, places)


def _forbidding(cone: Cone, fatal: Module, played: History) -> Evidence | None:
    """The last inputs alone, if they lead to the fatal step; or else all that went before."""
    search = cone.search
    is_default = played.values == search.inputs.defaults
    last = np.where(is_default[-1:], np.nan, played.values[-1:])
    sparse = np.where(np.logical_and.accumulate(is_default), np.nan, played.values)
    histories = [History(last, (cycles,)) for cycles in (1, 10, search.timing.settling)]
    title, expectation = f"Avoids {fatal.name}", Expect((), (fatal.name,))
    for history in *histories, History(sparse, played.lengths), played:
        if evidence := search.replayer.evidence(title, history, expectation):
            return evidence
    return None


def _culprit(cone: Cone, before: Floats, after: Floats, selected: Flags) -> tuple[Module, Literal]:
    """A module that ran in between, and what it undid that was the end of the way."""
    inputs, modules = cone.search.inputs, cone.search.network.modules

    def is_decisive(literal: Literal) -> bool:
        return cone.is_open_without(cone.lacking(after) - {literal})

    def moves_it(module: Module) -> bool:
        columns = [inputs.column(effect.literal) for effect in module.effects]
        columns += [inputs.columns[change.measure] for change in module.changes]
        return inputs.column(lost) in columns

    undone = [need for need in cone.needs if cone.holds(need, before) > cone.holds(need, after)]
    lost = max(undone, key=is_decisive)
    return next(filter(moves_it, (modules[each] for each in np.flatnonzero(selected)))), lost


def _history_of(run: Runs, cycles: int) -> History:
    states = np.array([values for values, _ in run.path[:cycles]])
    firsts = np.flatnonzero([True, *(states[1:] != states[:-1]).any(axis=1)])
    return History(states[firsts], tuple(np.diff([*firsts, cycles]).tolist()))
