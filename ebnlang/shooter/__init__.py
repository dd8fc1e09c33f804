"""The shooter: our own game for networks to play, with its bots, levels and protocol."""
