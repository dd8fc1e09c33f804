"""The record of agents in any game: writing it and reading it."""
