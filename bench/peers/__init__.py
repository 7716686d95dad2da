"""Servers to compare with. Each only relays a message to all its other sockets."""
