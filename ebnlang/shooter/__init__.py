"""All that knows a gun: a game for networks to play, and one user of the general tools."""
