"""Why each module ran or did not: worked out after a cycle, from what the kernel left behind."""
