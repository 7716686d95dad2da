"""Relaxed games without a connection: the browser plays them, and sends them in later."""
