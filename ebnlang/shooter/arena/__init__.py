"""The games: our own and Doom, and the server that offers either over TCP."""
