"""The database as its operator meets it: connections, migrations and backups."""
