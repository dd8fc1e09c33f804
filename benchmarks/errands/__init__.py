"""The levels, tasks and trials of `benchmarks.dartagnan`."""
