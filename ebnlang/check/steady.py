"""The search for a fault that lasts for ever under steady inputs: `dithers` or `outranked`."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from ebnlang.check.findings import MOST_FINDINGS, Finding
from ebnlang.check.hunt import Fault, hunt
from ebnlang.check.search import Search
from ebnlang.check.shrink import simplest, trying
from ebnlang.check.trials import History

# A Scenario waits at least this long, so that a mended network has time to come right.
LEAST_WAIT = 10
# A slow change can pass for a lasting fault, so a last phase is tried again at this many times
# its length.
CONFIRMATION = 10


class SteadyFault(Fault):
    def confirms(self, history: History) -> bool:
        last = history.lengths[-1]
        longer = max(last, min(CONFIRMATION * last, self.search.timing.longest_phase))
        return bool(self.shows(self.search.trials.play_one(history.lasting(longer)))[0])

    def shrunk(self) -> History:
        history = simplest(self.search, self.hits, trying(self.search, self.shows), steady=True)
        return history if self.confirms(history) else self.hits[0]

    @abstractmethod
    def finding(self) -> Finding | None:
        """None if an earlier finding has said it."""


def find_steady(search: Search, faults: Sequence[SteadyFault], spans: int) -> Iterator[Finding]:
    """The last phase lasts for so many `spans` of the time that the network takes to settle."""
    settling = search.timing.settling
    last = spans * max(settling, LEAST_WAIT)
    hunt(search, faults, [(last,), (settling, last)])
    findings = filter(None, (fault.finding() for fault in faults if fault.hits))
    for number, finding in enumerate(findings):
        if number == MOST_FINDINGS:
            search.notes.append(f"There is more of `{finding.code}` than is shown.")
            return
        yield finding
