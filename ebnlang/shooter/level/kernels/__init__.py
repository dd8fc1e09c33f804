"""The compiled parts: collision, movement, and searches of the walk graph."""
