"""Tournaments: everyone plays the same sealed deals, and is scored by matchpoints."""
