"""What `ebn new`, `ebn fmt` and `ebn compile` write to an author's disk."""
