"""Parties: a whole room plays one deal, card by card."""
