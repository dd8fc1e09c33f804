"""Searches a network's inputs and short histories for bad decisions: docs/language/testing.md.

Each kind of finding has a file, named for its code. It aims `sketch`es at its fault, has `hunt`
play and improve them, and has `shrink` simplify what it finds.
"""
