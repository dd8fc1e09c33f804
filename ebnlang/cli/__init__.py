"""The ebn command: arguments in, rendering out, no logic."""
