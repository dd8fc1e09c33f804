"""The teams' numbers and names, as Unreal has them."""

TEAM_NAMES = dict(enumerate(("red", "blue", "green", "gold")))  # a player may ask for any of these
TEAMS = (0, 1)  # the two that play a team game
NO_TEAM = 255
