"""One file a command. Each defines `command`, and imports what it needs only when it runs."""
