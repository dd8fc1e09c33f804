"""A game as a GameBots2004 server would show it, closely enough for Pogamut."""
