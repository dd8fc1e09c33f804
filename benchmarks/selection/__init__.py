"""The engine's benchmarks. __main__.py says what they measure."""
