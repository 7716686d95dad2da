"""Every write: lock, check, store, then publish after the commit."""
