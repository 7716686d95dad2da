"""Private clubs, and their weekly league."""
