"""The standard behaviours. Each uses only `bot`, as a user's own does."""
