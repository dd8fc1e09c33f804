"""The SCORE translator: flags in a game's log become acts, and desires become its states."""
