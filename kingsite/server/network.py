"""Where the server listens, and by which addresses it can be reached."""

import socket

from django.conf import settings
from django.core.management import CommandError
from prometheus_client import start_http_server
from prometheus_client.registry import Collector, CollectorRegistry

from game.runtime import hosting

# With Twisted's 50, a crowd that reconnects at once waits many seconds.
_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    if port not in range(2**16):
        raise CommandError(f"--port must be from 0 to 65535, not {port}")
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, UnicodeError) as error:
        raise CommandError(f"cannot listen on {host} port {port}: {_cause(error)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def serve_metrics(source: Collector) -> None:
    """Metrics get a port of their own, so that no proxy publishes them by mistake."""
    if settings.KINGSITE_METRICS:
        host, port = settings.KINGSITE_METRICS
        # Only a registry can answer `?name[]=`.
        registry = CollectorRegistry(support_collectors_without_names=True)
        registry.register(source)
        try:
            start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            message = f"KINGSITE_METRICS: cannot listen on {host} port {port}: {_cause(error)}"
            raise CommandError(message) from None


def allow(host: str) -> None:
    """Adds the host that the server listens on to `ALLOWED_HOSTS`."""
    hosts = hosting.own_addresses(socket.AF_INET6) if host == "::" else [host]
    settings.ALLOWED_HOSTS += [_as_in_url(name) for name in hosts]


def record_origin(host: str, port: int) -> None:
    """Stores the address for links in mails. It prefers one that other devices can reach."""
    here, *others = urls_of(host, port)
    try:
        hosting.record_origin((others or [here])[0].removesuffix("/"))
    except OSError as error:
        message = f"KINGSITE_DATA: cannot write to {settings.KINGSITE_DATA}: {error.strerror}"
        raise CommandError(message) from None


def urls_of(host: str, port: int) -> list[str]:
    """The address for this machine first, then those for other devices."""
    everywhere = host in ("0.0.0.0", "::")
    hosts = ["127.0.0.1", *hosting.own_addresses(socket.AF_INET)] if everywhere else [host]
    return [f"http://{_as_in_url(name)}:{port}/" for name in hosts]


def _as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", error)).partition(" (")[0]
