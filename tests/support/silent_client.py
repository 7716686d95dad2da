"""A WebSocket client that only reads: it answers neither a ping nor a close."""

import contextlib
import socket

from websockets.client import ClientProtocol
from websockets.uri import parse_uri


def read_until_dropped(site, path):
    """Returns the client's protocol, which holds all that it has received."""
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}{path}"))
    client.send_request(client.connect())
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as line:
        line.sendall(b"".join(client.data_to_send()))
        with contextlib.suppress(ConnectionResetError):
            while data := line.recv(4096):
                client.receive_data(data)
    return client
