"""From .ebn or .bdi text to a tree with spans, and back to text in one layout."""
