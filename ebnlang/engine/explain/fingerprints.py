"""Finds, among many cycles at once, the explanations that would have the same words.

In a match, six explanations in seven repeat an earlier one to the three decimals that are written.
A module's fingerprint mixes all that its words are made from: each number as it is written, and
the outcome of each comparison. So what `explainer.py` or `local_shares.py` comes to read must be
mixed in here too; a property test holds them together. Only `local` spreading has fingerprints.

Every array here has the cycles as its first axis.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.explain.batch_links import BatchLinks
from ebnlang.engine.explain.explainer import Explainer
from ebnlang.engine.explain.local_shares import LONGEST_CHAIN
from ebnlang.engine.explain.records import LEAST_WRITTEN
from ebnlang.engine.kernels.tables import BETA, DECAY, NO_SLOT, THETA
from ebnlang.engine.mind_arrays import Numbers
from ebnlang.link.network import EPSILON

_Array = NDArray[Any]

_ODD = np.uint64(0x9E3779B97F4A7C15)  # the multiplier of Fibonacci hashing


def fingerprints(explainer: Explainer, cycles: Numbers, links: BatchLinks) -> _Array:
    """By cycle and module. Two that are equal are of one module, and have the same words."""
    return _mixed(
        np.arange(len(explainer.network.modules)),
        _written(cycles["activation"]),
        cycles["trust"],
        _of_preconditions(explainer, cycles),
        _of_shares(cycles, links),
        _of_arbitration(explainer, cycles) * (cycles["executability"] > EPSILON),
    )


def _mixed(*parts: _Array) -> _Array:
    """A hash of 64 bits, element by element."""
    mix: _Array = np.zeros(1, np.uint64)
    for part in parts:
        bits = part.view(np.uint64) if part.itemsize == 8 else part.astype(np.uint64)
        mix = (mix + bits + _ODD) * _ODD
        mix ^= mix >> np.uint64(29)
    return mix


def _all_mixed(*parts: _Array) -> _Array:
    """One hash for all of the last axis."""
    total: _Array = _mixed(np.arange(parts[0].shape[-1]), *parts).sum(axis=-1)
    return total


def _written(values: _Array) -> _Array:
    """Equal where `number` writes the same. One that is halfway, or huge, stays as it is."""
    scaled = values / (2 * LEAST_WRITTEN)
    rounded = np.rint(scaled)
    sign = (values > EPSILON) * 0.25 - (values < -EPSILON) * 0.25
    return np.where(abs(scaled - rounded) < 0.4999, rounded + sign, -values * 1e30)


def _of_preconditions(explainer: Explainer, cycles: Numbers) -> _Array:
    mix = _mixed(_written(cycles["executability"]))
    for module, preconditions in enumerate(explainer.preconditions):
        parts = [mix[:, module]]
        if preconditions:
            truths = cycles["truth"][:, [literal for _, literal in preconditions]]
            least = truths.min(axis=1)
            parts += [truths.argmin(axis=1), _written(least), least > 0]
        compared = (explainer.compared.get(name) for name, _ in preconditions)
        parts += [cycles["given"][:, slot] for _, slot in filter(None, compared)]
        if (cooldown := explainer.cooldowns.get(explainer.wiring.modules[module])) is not None:
            parts.append(cycles["cooling"][:, cooldown])
        mix[:, module] = _mixed(*parts)
    return mix


def _of_shares(cycles: Numbers, links: BatchLinks) -> _Array:
    before, after = cycles["before"], cycles["after"]
    link, source = links.numbers, links.sources
    carried = np.where(link, cycles["settings"][:, BETA, None, None] * before, after)
    term = after - carried
    amount = term + carried
    brings = (term != 0) | (carried != 0)
    rank = np.where(brings, -abs(amount), 1).argsort(axis=2, kind="stable").argsort(axis=2)
    is_large = np.maximum(abs(term), abs(carried)) >= LEAST_WRITTEN
    told = np.flatnonzero(is_large | brings & (rank == 0) & (link != 0))
    lines = np.zeros(before.shape, np.uint64)
    numbers = _written(term.take(told)), _written(carried.take(told))
    chains = _of_chains(told, link, source, before > 0)
    lines.put(told, _mixed(told % before.shape[2], rank.take(told), chains, *numbers))
    inhibitor = np.where(amount.min(axis=2) < -EPSILON, amount.argmin(axis=2), -1)
    return _mixed(lines.sum(axis=2), inhibitor)


def _of_chains(shares: _Array, link: _Array, source: _Array, had_some: _Array) -> _Array:
    """For these flat indexes: the link, then its source's own strongest, and so on."""
    _, modules, goals = link.shape
    mix, going = _mixed(link.take(shares)), np.arange(len(shares))
    for _ in range(LONGEST_CHAIN + 1):
        if not len(shares):
            break
        senders = source.take(shares)
        shares = shares + (senders - shares // goals % modules) * goals
        shares, going = shares[senders >= 0], going[senders >= 0]
        mix[going] = _mixed(mix[going], link.take(shares), had_some.take(shares))
    return mix


def _of_arbitration(explainer: Explainer, cycles: Numbers) -> _Array:
    """What decides for a module that is executable."""
    parameters = explainer.network.parameters
    selected, value = cycles["selected"] > 0, cycles["executability"]
    if parameters.arbitration != "reactive":
        value = value * cycles["activation"]
    held = (cycles["was_selected"] > 0) & (parameters.commitment > 0)
    threshold = np.where(held, 0.0, cycles["threshold"][:, explainer.claims])
    passes, bid = value > threshold + EPSILON, value * (1.0 + parameters.commitment * held)
    mix = _mixed(selected, held, passes, _written(value), _written(threshold))

    # The period of one that stutters, or may be about to, depends on numbers that are not rounded.
    waits = (cycles["since_run"] > 0) & ~selected | (cycles["period"] > 1)
    terms = _all_mixed(cycles["before"][waits], cycles["after"][waits])
    pace = _all_mixed(cycles["settings"][:, [BETA, THETA, DECAY]])[waits.nonzero()[0]]
    counts = (cycles[name][waits] for name in ("since_run", "period", "executability"))
    mix[waits] += _mixed(terms, pace, *counts)

    rivals = _mixed(cycles["turn"], held, _written(value))
    for module, uses in enumerate(explainer.uses):
        if not (resources := [resource for resource, _ in uses]):
            continue
        users = [m for m, its in enumerate(explainer.uses) if any(r in resources for r, _ in its)]
        ours, theirs = value[:, [module]], value[:, users]
        outbids = bid[:, users] > bid[:, [module]] + EPSILON
        contest = _mixed(rivals[:, users], theirs < ours, theirs > ours + EPSILON, outbids)
        slots = [slot for r in resources if (slot := explainer.supplies[r][1]) != NO_SLOT]
        least_idle = cycles["was_idle"][:, resources].argmin(axis=1) * ~passes[:, module]
        parts = _all_mixed(contest * selected[:, users]), least_idle, *cycles["given"].T[slots]
        mix[:, module] += _mixed(*parts) * ~selected[:, module]
    return mix
