"""What a bot knows, its measures and behaviours, and the loop that senses, selects and acts."""
