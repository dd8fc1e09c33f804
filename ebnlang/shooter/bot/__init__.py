"""What a bot knows, its measures and behaviours, and its loop from messages to commands."""
