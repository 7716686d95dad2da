"""Prepares the site for its first request. Each failure is reported in one line."""

import contextlib
import logging
import os
import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

from game.accounts.provider import bind_upgraded_accounts
from kingsite import config, files, static
from kingsite.database import identity, schema

logger = logging.getLogger(__name__)


def prepare() -> None:
    """Migrates the database, and hashes the static files."""
    _raise_open_file_limit()
    files.remove_leftovers(settings.KINGSITE_DATA, scratch=True)
    with schema.one_line_errors():
        schema.migrate()
        bind_upgraded_accounts()
        join(os.getpid(), identity.redis_prefix())
        _warn_of_another_key()
    try:
        with Path(settings.STATIC_ROOT).resolve().with_suffix(".lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            static.collect()
    except OSError as error:
        message = f"KINGSITE_DATA: cannot write to {settings.KINGSITE_DATA}: {error.strerror}"
        raise CommandError(message) from None


def prepare_under_other_server() -> None:
    """Checks the database when another ASGI server runs the site. It does not migrate."""

    def check() -> str:
        with schema.current_site():
            bind_upgraded_accounts()
            return identity.redis_prefix()

    if not settings.KINGSITE_SERVER_PID:
        try:
            # Some servers import the application on their event loop, where Django refuses queries.
            with ThreadPoolExecutor(1) as thread:
                join(0, thread.submit(check).result())
        except CommandError as error:
            sys.exit(f"kingsite: {error}")


def join(server_pid: int, redis_prefix: str) -> None:
    """A worker gets both values from its supervisor, so it can start while the database is away."""
    settings.KINGSITE_SERVER_PID, settings.KINGSITE_REDIS_PREFIX = server_pid, redis_prefix
    for layer in settings.CHANNEL_LAYERS.values():
        layer["CONFIG"]["prefix"] = redis_prefix


def limit_database_waits() -> None:
    """Limits how long a statement may take on PostgreSQL. SQLite's limit is in the settings."""
    if connection.vendor == "postgresql":
        from kingsite.database.postgresql.base import Connection  # Slow to import.

        Connection.time_limit = config.DATABASE_TIMEOUT


def _warn_of_another_key() -> None:
    """Servers with different keys would silently log each other's visitors out."""
    if newest := Session.objects.order_by("expire_date").last():
        try:
            signing.Signer(salt=SessionStore().key_salt).unsign(newest.session_data)
        except signing.BadSignature:
            logger.warning(
                "The stored sessions were made with another secret key. "
                "All servers of one site need the same KINGSITE_SECRET_KEY."
            )


def _raise_open_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS claims to have no hard limit, and then refuses large ones.
    for wanted in (2**20, 2**16, 10_240):
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
    return None
