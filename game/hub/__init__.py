"""Takes committed changes to the sockets that follow them.

Each process has one hub, whose rooms hold its sockets. With Redis, a relay passes events to the
other processes. An event may be lost, so rooms also compare themselves with the database.
"""

from game.hub.core import Hub

#: This process's hub.
local = Hub()
