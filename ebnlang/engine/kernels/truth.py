"""The first steps of a cycle: truths, moods, and the importance of goals.

    τ(P)     = the value given for P; else its sensor's ramp; else 0
    ramp(x)  = clamp((x − falseAt) / (trueAt − falseAt), 0, 1)
               or straight lines between its points; or, for a latch, the end that x last reached
    τ(M ≥ N) = 1 or 0, and 0 if M is not given
    τ(Not P) = 1 − τ(P)
    v        ← v + τ(when) · (v′ − v)      for each value v that a mood sets to v′
    u[g]     = strength ∧ τ(context)

∧ and ∨ are a·b and 1 − (1 − a)(1 − b), or under `Logic minimum` the lesser and the greater.
In the thesis, sensors are section 3.2 and u is the f of formulas 1 and 2 in section 2.1.2.
"""

import math

from ebnlang.engine.kernels.lanes import Lanes, Rows, every_lane, maximum, minimum, where
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import NO_SLOT, STRENGTHS


@inlined
def conjunction(tables: Tables, work: Work, first: int, end: int) -> Lanes:
    """The truth of a range of literals, all at once."""
    by_minimum = tables.options[0].minimum
    result = every_lane(1.0)
    for index in short_range(first, end):
        truth = work.truth[tables.literals[index]]
        result = minimum(result, truth) if by_minimum else result * truth
    return result


@inner
def _condition(tables: Tables, work: Work, first: int, end: int) -> Lanes:
    result = every_lane(0.0)
    for index in short_range(first, end):
        alternative = tables.alternatives[index]
        truth = conjunction(tables, work, alternative.first_literal, alternative.end_literal)
        if tables.options[0].minimum:
            result = maximum(result, truth)
        else:
            result = result + truth * (1.0 - result)
    return result


@inlined
def _set_truth(work: Work, proposition: Index, truth: Lanes) -> None:
    work.truth[2 * proposition] = truth
    work.truth[2 * proposition + 1] = 1.0 - truth


@inlined
def _set_sensed(tables: Tables, work: Work, proposition: Index, sensed: Lanes) -> None:
    """A truth that is given by name outranks the sensor."""
    given = work.given[tables.propositions[proposition].slot]
    _set_truth(work, proposition, where(given >= 0.0, given, sensed))


@inner
def _read_measures(tables: Tables, work: Work, latched: Rows) -> None:
    """The truths that are no plain ramp. A measure that is not given is NaN, and fails any test."""
    for each in tables.comparisons:
        value = each.sign * work.given[each.slot]
        holds = where(value > each.least, 1.0, 0.0)
        holds = holds if each.strict else where(value == each.least, 1.0, holds)
        _set_truth(work, each.proposition, holds)
    for curve in tables.curves:
        value, truth = work.given[curve.slot], every_lane(0.0)
        for number in short_range(curve.first_point + 1, curve.end_point):
            last, point = tables.points[number - 1], tables.points[number]
            if number == curve.first_point + 1:
                truth = where(value >= -math.inf, last.truth, 0.0)
            along = minimum((value - last.value) / (point.value - last.value), 1.0)
            between = last.truth * (1.0 - along) + point.truth * along
            truth = where(value > last.value, minimum(between, 1.0), truth)
        _set_sensed(tables, work, curve.proposition, truth)
    for index in range(len(tables.latches)):
        latch = tables.latches[index]
        ends = tables.propositions[latch.proposition]
        sign = 1.0 if ends.true_at > ends.false_at else -1.0
        value = sign * work.given[latch.slot]
        truth = where(sign * ends.false_at >= value, 0.0, latched[index])
        truth = latched[index] = where(value >= sign * ends.true_at, 1.0, truth)
        _set_sensed(tables, work, latch.proposition, truth)


@inner
def sense(tables: Tables, work: Work, latched: Rows) -> None:
    """From what was given, to the truths, settings and importances of this cycle."""
    for index in range(len(tables.propositions)):
        proposition = tables.propositions[index]
        otherwise = every_lane(0.0)
        if proposition.measure != NO_SLOT:
            rise = work.given[proposition.measure] - proposition.false_at
            ramp = rise / (proposition.true_at - proposition.false_at)
            otherwise = minimum(maximum(ramp, 0.0), 1.0)
        _set_sensed(tables, work, index, otherwise)
    if len(tables.comparisons) + len(tables.curves) + len(tables.latches):
        _read_measures(tables, work, latched)

    for index in range(len(tables.settings)):
        work.settings[index] = tables.settings[index]
    for each in tables.strengths:
        work.settings[each.setting] = minimum(maximum(work.given[each.slot], 0.0), 1.0)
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
        by_minimum = tables.options[0].minimum
        work.importance[index] = (
            minimum(strength, relevance) if by_minimum else strength * relevance
        )
