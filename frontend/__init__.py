"""Templates, scripts, styles, the deck and the translations. There is no build step."""
