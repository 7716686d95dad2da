"""Rated puzzles, and the strategy guide."""
