"""Pictures of networks and levels, and the replay page."""
