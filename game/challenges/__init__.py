"""Challenges: a finished game as a score to beat."""
