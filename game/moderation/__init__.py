"""Reports, and the admin."""
