"""The name under which a site uses Redis. All its processes find the same, and no other site does.

It comes from where the database is, because a copy of a site has all that is stored in it.
"""

import socket
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection
from redis.connection import parse_url


def redis_prefix() -> str:
    # Channels are not kept apart by the number of the Redis database, so that is added.
    parts = [*_database(), settings.KINGSITE_URL, parse_url(settings.REDIS_URL).get("db", 0)]
    return f"kingsite:{sha256(repr(parts).encode()).hexdigest()[:16]}"


def _database() -> tuple[object, ...]:
    """The same however `DATABASE_URL` spells it, and also through a pooler."""
    if connection.vendor == "sqlite":
        file = Path(str(connection.settings_dict["NAME"])).stat()
        return socket.gethostname(), file.st_dev, file.st_ino
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT system_identifier, oid, current_schema() "
            "FROM pg_control_system(), pg_database WHERE datname = current_database()"
        )
        return tuple(cursor.fetchone())
