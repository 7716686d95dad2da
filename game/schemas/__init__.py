"""Every message, for sockets and the API alike."""
