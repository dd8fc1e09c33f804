"""From trees to a Network: imports, edits, and the links between goals and modules."""
