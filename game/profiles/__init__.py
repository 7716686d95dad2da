"""Profiles: what a player has played and achieved."""
