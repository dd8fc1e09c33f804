"""From a Network to flat arrays, the kernel that steps them, and its explanations."""
