"""Experiments on many matches: tournaments, tuning and learning."""
