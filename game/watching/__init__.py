"""Watching others: the lobby and TV."""
