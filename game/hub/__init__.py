"""From a committed state to every socket that should have it.

Each process has one hub. Sockets sit in its rooms; a state is encoded once per audience and
written to them directly. With Redis, a relay passes the same events to the other processes.
Anything on that way may be lost: rooms compare themselves with the database and catch up.
"""

from game.hub.core import Hub

#: This process's hub.
local = Hub()
