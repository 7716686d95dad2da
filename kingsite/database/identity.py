"""A site's prefix in Redis, which all its processes share and no other site has.

It is derived from where the database is. A stored name would be the same in a copy of the site.
"""

import socket
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection
from redis.connection import parse_url


def redis_prefix() -> str:
    if not settings.REDIS_URL:
        return ""
    if connection.vendor == "sqlite":
        file = Path(str(connection.settings_dict["NAME"])).stat()
        database: tuple[object, ...] = socket.gethostname(), file.st_dev, file.st_ino
    else:
        database = of_postgresql()
    # Channels are not kept apart by the number of the Redis database, so that is added.
    parts = [*database, settings.KINGSITE_URL, parse_url(settings.REDIS_URL).get("db", 0)]
    return f"kingsite:{sha256(repr(parts).encode()).hexdigest()[:16]}"


def of_postgresql() -> tuple[object, ...]:
    """Identifies the database, however `DATABASE_URL` spells it and also through a pooler."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT has_function_privilege('pg_control_system()', 'execute'), "
            "current_setting('port'), oid, current_schema() "
            "FROM pg_database WHERE datname = current_database()"
        )
        may_ask, *place = cursor.fetchone()
        # Some providers do not reveal the server's identifier. Its host name is used then.
        if not may_ask:
            return connection.connection.info.host, *place
        # A copy of the server's files has the same identifier, so the port is included too.
        cursor.execute("SELECT system_identifier FROM pg_control_system()")
        return cursor.fetchone()[0], *place
