"""Bots and a server, joined."""
