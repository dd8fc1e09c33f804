"""The record of a match: writing it and reading it."""
