"""The rate at which a game is played: each tick ends with a batch for every player."""

BATCHES_PER_SECOND = 20
TICK_SECONDS = 1 / BATCHES_PER_SECOND
