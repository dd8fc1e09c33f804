"""What Python alone cannot do to shared memory."""
