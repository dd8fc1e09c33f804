"""The parts of a tick that run in numba: moving, seeing and tracing shots."""
