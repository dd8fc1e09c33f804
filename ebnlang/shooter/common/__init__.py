"""What bots and servers both know: vectors, the body, weapons and pickups."""
