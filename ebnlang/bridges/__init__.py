"""Ways to a game other than Gamebots: shared memory and the SCORE log."""
