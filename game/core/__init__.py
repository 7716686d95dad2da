"""What every feature builds on: who is asking, days, locks, notices and the hooks."""
