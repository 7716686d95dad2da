"""What has to be in place before the first request. Each failure is one line that names it."""

import contextlib
import resource
import socket

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from kingsite import static

# With Twisted's 50, a crowd that reconnects at once waits many seconds.
_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    if port not in range(2**16):
        raise CommandError(f"--port must be from 0 to 65535, not {port}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(f"cannot listen on {host} port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def prepare() -> None:
    """Migrates the database, and hashes the static files."""
    _raise_open_file_limit()
    with (settings.KINGSITE_DATA / "startup.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        _check_database()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        connection.close()
        static.collect()


def _check_database() -> None:
    try:
        with connection.wrap_database_errors:
            # Past the pool, which would only say that it timed out.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
            connection.ensure_connection()
    except DatabaseError as error:
        name = "KINGSITE_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        cause = str(error).partition("\n")[0]
        raise CommandError(f"{name}: cannot open the database: {cause}") from None


def _raise_open_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS claims to have no hard limit, and then refuses large ones.
    for wanted in (2**20, 2**16, 10_240):
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
    return None
