"""Our own game: the rules of a match, with typed messages and no sockets."""
