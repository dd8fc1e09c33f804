"""What bots and servers both know: vectors, the clock, the body, teams, weapons and pickups."""
