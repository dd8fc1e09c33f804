"""The search's own machine code. It plays through the engine's."""
