"""What has to be in place before the first request. Each failure is one line that names it."""

import contextlib
import logging
import resource
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

from kingsite import config, static
from kingsite.database import schema

logger = logging.getLogger(__name__)


def prepare() -> None:
    """Migrates the database, and hashes the static files."""
    _raise_open_file_limit()
    with schema.plain_errors():
        schema.migrate()
        _warn_of_another_key()
    try:
        with Path(settings.STATIC_ROOT).resolve().with_suffix(".lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            static.collect()
    except OSError as error:
        message = f"KINGSITE_DATA: cannot write to {settings.KINGSITE_DATA}: {error.strerror}"
        raise CommandError(message) from None


def limit_database_waits() -> None:
    """For the process that serves. SQLite has its limit from the start."""
    if connection.vendor == "postgresql":
        from kingsite.database.postgresql.base import watchdog  # Slow to import.

        watchdog.start(config.DATABASE_PATIENCE)


def _warn_of_another_key() -> None:
    """Servers with different keys would log each other's visitors out, without a word."""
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
