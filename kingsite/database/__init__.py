"""Connecting to the database, migrating it and backing it up."""
