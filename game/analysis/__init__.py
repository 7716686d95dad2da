"""Studying a game that is over: its analysis, a line that wins, and practice."""
