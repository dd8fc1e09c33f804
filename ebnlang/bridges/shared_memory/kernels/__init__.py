"""Atomic access to shared memory, which Python lacks."""
