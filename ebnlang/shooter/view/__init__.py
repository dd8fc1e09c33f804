"""Pictures of levels, and what the replay page shows of a match."""
