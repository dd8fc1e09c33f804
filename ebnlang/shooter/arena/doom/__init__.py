"""Gamebots over a real engine: vizdoom, with its own level and its own bots."""
