"""Pictures of networks, and the replay page for any game."""
