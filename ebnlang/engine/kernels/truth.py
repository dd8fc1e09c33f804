"""The first steps of a cycle: truths, moods, and the importance of goals.

    τ(P)     = the value given for P; else its sensor's ramp; else 0
    ramp(x)  = clamp((x − falseAt) / (trueAt − falseAt), 0, 1)
    τ(Not P) = 1 − τ(P)
    v        ← v + τ(when) · (v′ − v)      for each value v that a mood sets to v′
    u[g]     = strength ∧ τ(context)

∧ and ∨ are a·b and 1 − (1 − a)(1 − b), or under `Logic minimum` the lesser and the greater.
In the thesis, sensors are section 3.2 and u is the f of formulas 1 and 2 in section 2.1.2.
"""

from ebnlang.engine.kernels.few import few
from ebnlang.engine.kernels.lanes import Lanes, every_lane, maximum, minimum, where
from ebnlang.engine.kernels.state import Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import NO_SLOT, STRENGTHS


@inlined
def conjunction(tables: Tables, work: Work, first: int, end: int) -> Lanes:
    """The truth of a range of literals, all at once."""
    by_minimum = tables.rules[0].minimum
    result = every_lane(1.0)
    for index in few(first, end):
        truth = work.truth[tables.literals[index]]
        result = minimum(result, truth) if by_minimum else result * truth
    return result


@inner
def _condition(tables: Tables, work: Work, first: int, end: int) -> Lanes:
    result = every_lane(0.0)
    for index in few(first, end):
        alternative = tables.alternatives[index]
        truth = conjunction(tables, work, alternative.first_literal, alternative.end_literal)
        if tables.rules[0].minimum:
            result = maximum(result, truth)
        else:
            result = result + truth * (1.0 - result)
    return result


@inner
def sense(tables: Tables, work: Work) -> None:
    """From what was given, to the truths, settings and importances of this cycle."""
    for index in range(len(tables.propositions)):
        proposition = tables.propositions[index]
        otherwise = every_lane(0.0)
        if proposition.measure != NO_SLOT:
            rise = work.given[proposition.measure] - proposition.false_at
            ramp = rise / (proposition.true_at - proposition.false_at)
            otherwise = minimum(maximum(ramp, 0.0), 1.0)
        given = work.given[proposition.slot]
        truth = where(given >= 0.0, given, otherwise)
        work.truth[2 * index] = truth
        work.truth[2 * index + 1] = 1.0 - truth

    for index in range(len(tables.settings)):
        work.settings[index] = tables.settings[index]
    for index in range(len(tables.moods)):
        mood = tables.moods[index]
        weight = _condition(tables, work, mood.first_alternative, mood.end_alternative)
        work.mood_weight[index] = weight
        for number in range(mood.first_change, mood.end_change):
            change = tables.changes[number]
            value = work.settings[change.setting]
            work.settings[change.setting] = value + weight * (change.value - value)

    for index in range(len(tables.goals)):
        goal = tables.goals[index]
        relevance = _condition(tables, work, goal.first_alternative, goal.end_alternative)
        strength = work.settings[STRENGTHS + index]
        by_minimum = tables.rules[0].minimum
        work.importance[index] = (
            minimum(strength, relevance) if by_minimum else strength * relevance
        )
