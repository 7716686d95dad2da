"""The sockets of this process that follow one thing: a game, a race or the lobby."""
