"""Matches between bots or a person, here or on a server; their traces, and comparing those."""
