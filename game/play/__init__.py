"""One game: its mode, actions and states, who may see it, its socket and its page."""
