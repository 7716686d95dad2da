"""What every feature builds on: who is asking, days, locks, membership and the hooks."""
