"""The sockets, and the background work of a serving process."""
