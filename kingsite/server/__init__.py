"""Serving with Daphne. Only this package knows Twisted."""
