"""From a Network to warnings, one rule a file."""
