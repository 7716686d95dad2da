"""What every page, API route and socket needs."""
