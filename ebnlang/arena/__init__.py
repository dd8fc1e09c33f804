"""The game servers."""
