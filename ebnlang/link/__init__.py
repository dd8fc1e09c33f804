"""From trees to a Network: imports, edits, and the links between goals and modules."""

from ebnlang.link import pickles

pickles.register()
