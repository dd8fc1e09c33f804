"""A crowd for a game in another process, through a memory-mapped file."""
