"""A package, so that it wins over the `tests` that opensimplex installs with Crafter."""
