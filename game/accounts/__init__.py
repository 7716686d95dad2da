"""Accounts: logging in, settings, tokens, following, notices, export and deletion."""
