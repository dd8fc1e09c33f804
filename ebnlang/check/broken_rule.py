"""`broken-rule`: a history after which one of the user's rules does not hold."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import compress

import numpy as np

from ebnlang.check.findings import MOST_FINDINGS, Finding
from ebnlang.check.hunt import SHOWN, Fault, hunt
from ebnlang.check.inputs import MODEST_COST, Floats
from ebnlang.check.reader import WHOLLY
from ebnlang.check.relations import compared
from ebnlang.check.search import Search
from ebnlang.check.shrink import simplest, trying
from ebnlang.check.sketch import Sketch
from ebnlang.check.trials import Flags, History, Lengths, Play, ever
from ebnlang.link.network import Expect
from ebnlang.source.wording import counted, quote, quoted_listing

CODE = "broken-rule"
# Each suspect is tried this many times for each shape of history, if the budget allows.
ROUNDS = 3

_Move = Callable[[Sketch], object]


class BrokenRule(Fault):
    generation, patience = 192, 3

    def __init__(self, search: Search, number: int) -> None:
        super().__init__(search)
        self.rule, self._number = search.network.rules[number], number
        self._expectation = Expect(self.rule.selected, self.rule.passed_over)
        self._wanted = [search.relations.numbers[name] for name in self.rule.selected]
        self._unwanted = [search.relations.numbers[name] for name in self.rule.passed_over]
        self.has_applied = False

    @cached_property
    def _suspects(self) -> list[_Move]:
        """Whatever could turn the selection: a neighbour, a goal, a mood, a lack."""
        relations, network = self.search.relations, self.search.network
        neighbours = {other for module in self._wanted for other in relations.neighbours(module)}
        moves: list[_Move] = [partial(Sketch.favour, module=each) for each in sorted(neighbours)]
        moves += [partial(Sketch.hinder, module=each) for each in self._wanted * 2]
        moves += [partial(Sketch.raise_goal, goal=goal) for goal in range(len(network.goals))]
        moves += [partial(Sketch.meet, condition=mood.when) for mood in network.moods]
        self.search.random.shuffle(moves)
        return moves

    def turns_due(self) -> int:
        return ROUNDS * len(self._suspects)

    def _next_suspects(self, sketch: Sketch) -> list[_Move]:
        """One or two; or among many, a larger group, since one culprit is enough."""
        suspects = self._suspects
        size = sketch.one_of([1, 2, 1 + len(suspects) // 32, 1 + len(suspects) // 8])
        return self.next_turns(suspects, size)

    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        now.meet(self.rule.when)
        moves = self._next_suspects(now)
        if self._unwanted and (not self._wanted or now.maybe()):
            moves.insert(
                now.one_of([0, len(moves)]),
                partial(Sketch.promote, module=now.one_of(self._unwanted), winners=winners),
            )
        for move in moves:
            move(now)
        for sketch in past:
            # What ran before may be held, or may be cooling down.
            kind = sketch.one_of(range(4))
            if kind == 0:
                sketch.meet(self.rule.when)
            elif kind == 1 and self._wanted:
                sketch.promote(sketch.one_of(self._wanted), ())
                continue
            else:
                sketch.deny(self.rule.when)
            for move in moves if sketch.maybe(0.8) else self._next_suspects(sketch):
                move(sketch)
            if self._wanted and sketch.maybe():
                sketch.hinder(sketch.one_of(self._wanted))

    def _applies(self, play: Play) -> Flags:
        """By cycle and history: whether `when` has been wholly true for long enough."""
        is_true = play.readings[:, :, self.search.reader.when.start + self._number] >= WHOLLY
        cycles = np.arange(1, len(play.selected) + 1, dtype=np.int32)[:, None]
        last_false = np.maximum.accumulate(cycles * np.repeat(~is_true, play.lengths, axis=0))
        return np.greater_equal(cycles - last_false, self.rule.within)

    def _disagrees(self, play: Play) -> Flags:
        by_module = np.moveaxis(play.selected, 2, 0)
        return ever(~by_module[self._wanted]) | ever(by_module[self._unwanted])

    def nearness(self, play: Play) -> Floats:
        applies, is_wrong = self._applies(play), self._disagrees(play)
        self.has_applied |= bool(applies.any())
        margins = [-self.margin(play, module) for module in self._wanted]
        margins += [self.margin(play, module) for module in self._unwanted]
        lateness = is_wrong[-play.lengths[-1] :].sum(axis=0) / self.rule.within
        when = play.readings[-1, :, self.search.reader.when.start + self._number]
        nearness = np.where(applies[-1], np.max(margins, axis=0) + lateness, when - 4)
        return np.where(ever(applies & is_wrong), SHOWN, nearness)

    def _shrunk(self) -> History:
        """A game may have no great costs, so a history that needs one is the last resort."""
        search = self.search
        history = simplest(search, self.hits, trying(search, self.shows))
        if search.inputs.has_great_cost(history.values):
            modest = _BrokenAtModestCosts(search, self._number)
            with search.budget.for_a_finding():
                hunt(search, [modest], _shapes(search, self.rule.within))
            if modest.hits:
                return simplest(search, modest.hits, trying(search, modest.shows))
        return history

    def finding(self) -> Finding:
        search, rule = self.search, self.rule
        history = self._until_broken(self._shrunk())
        ran = search.replayer.replay(history)[-1]
        evidence = search.replayer.evidence(f"Keeps {rule.name}", history, self._expectation)
        assert evidence  # a lone mind selects as a crowd does
        missing = [name for name in rule.selected if name not in ran]
        unwanted = [name for name in rule.passed_over if name in ran]
        deeds = [f"{quoted_listing(missing)} did not run"] * bool(missing)
        deeds += [f"{quoted_listing(unwanted)} ran"] * bool(unwanted)
        message = (
            f"the rule {quote(rule.name)} is broken in cycle {sum(history.lengths):,}: "
            f"{' and '.join(deeds)}, {search.replayer.situation(history)}"
        )
        return Finding(CODE, rule.name, message, rule.span, *evidence, hint=self._hint(history))

    def _until_broken(self, history: History) -> History:
        """Shrinking does this too, unless the budget runs out."""
        play = self.search.trials.play_one(history)
        return history.until(self._applies(play) & self._disagrees(play))

    def _hint(self, history: History) -> str | None:
        if self.search.inputs.has_great_cost(history.values):
            return "if no cost in your game is so great, give its limit in the rule's `when`"
        longer = history.lasting(history.lengths[-1] + 2 * self.search.timing.settling)
        later = self.search.replayer.replay(longer)[sum(history.lengths) :]
        wrong = [n for n, ran in enumerate(later) if self._expectation.surprises(ran)]
        if (late := wrong[-1] + 2 if wrong else 1) > len(later) // 2:
            return None
        return f"it comes right {counted(late, 'cycle')} later; if that will do, raise `within`"


class _BrokenAtModestCosts(BrokenRule):
    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        costs = compress(self.search.inputs.names, self.search.inputs.is_cost)
        limits = [compared(cost, "<=", MODEST_COST) for cost in costs]
        for sketch in now, *past:
            sketch.need(limits)
        super().aim(now, past, winners)

    def _applies(self, play: Play) -> Flags:
        return super()._applies(play) & ~self.search.inputs.has_great_cost(play.values)


def _shapes(search: Search, within: int) -> list[Lengths]:
    settling = search.timing.settling
    pasts = [(), (settling,), (settling, 1), (settling, settling), *search.timing.flickers]
    return [(*past, within + settling) for past in pasts]


def find(search: Search) -> Iterator[Finding]:
    faults = [
        BrokenRule(search, number)
        for number, rule in enumerate(search.network.rules)
        if not search.allows(rule.span, CODE)
    ]
    by_delay = defaultdict(list)
    for fault in faults:
        by_delay[fault.rule.within].append(fault)
    for number, (within, group) in enumerate(by_delay.items()):
        with search.budget.share(1 / (len(by_delay) - number)):
            hunt(search, group, _shapes(search, within))
    broken = [fault for fault in faults if fault.hits]
    yield from (fault.finding() for fault in broken[:MOST_FINDINGS])
    for rule in (fault.rule for fault in broken[MOST_FINDINGS:]):
        yield Finding(CODE, rule.name, f"the rule {quote(rule.name)} is broken too", rule.span)
    if untried := [fault.rule.name for fault in faults if not fault.tried]:
        search.notes.append(f"The budget left no room to try {quoted_listing(untried)}.")
    if idle := [fault.rule.name for fault in faults if fault.tried and not fault.has_applied]:
        search.notes.append(
            f"No inputs made the `when` of {quoted_listing(idle)} wholly true, so it went untested."
        )
