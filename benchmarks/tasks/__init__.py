"""Tasks of many steps, and how near a network comes to their cheapest plans."""
