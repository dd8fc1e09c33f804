"""From a .map file to solids, a walk graph and paths."""
