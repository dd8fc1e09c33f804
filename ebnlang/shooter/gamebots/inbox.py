"""Holds what has arrived until the bot asks: every event, and the newest whole batch."""

from ebnlang.shooter.gamebots import messages as m

# These describe an instant, so a newer batch makes them worthless. All else is an event.
BATCH_PARTS = frozenset(
    (
        m.SelfState,
        m.GameState,
        m.PlayerSeen,
        m.NodeSeen,
        m.MoverSeen,
        m.PointSeen,
        m.FlagSeen,
        m.ItemSeen,
    )
)

MOST_BATCH_PARTS = 10_000  # more than any level holds, and a bound on a batch that never ends


class Inbox:
    def __init__(self) -> None:
        self.game_over = False
        self._earlier: list[m.Message] = []  # the events before the batch
        self._batch: list[m.Message] = []
        self._later: list[m.Message] = []
        self._unfinished: list[m.Message] | None = None

    @property
    def has_batch(self) -> bool:
        return bool(self._batch)

    def add(self, message: m.Message) -> None:
        kind = type(message)
        if kind is m.GameState and self._unfinished is None:  # the last scores, before FIN
            self._later.append(message)
        elif kind in BATCH_PARTS:
            if self._unfinished is not None and len(self._unfinished) < MOST_BATCH_PARTS:
                self._unfinished.append(message)
        elif kind is m.Begin:
            self._unfinished = [message]
        elif kind is m.End:
            parts, self._unfinished = self._unfinished or [], None
            # A bot cannot act on a batch that does not say where it is.
            if m.SelfState in map(type, parts):
                self._batch = [*parts, message]
                self._earlier += self._later
                self._later = []
        else:
            self.game_over |= kind is m.GameOver
            self._later.append(message)

    def take(self) -> list[m.Message]:
        """Events after the batch wait for the next call, unless they end the game."""
        taken = self._earlier + self._batch
        if self.game_over or not self._batch:
            taken += self._later
            self._later = []
        self._earlier, self._batch, self.game_over = [], [], False
        return taken
