"""The checks of `kingsite doctor`. Each returns what it found, or raises an error with advice."""

import secrets
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from email.utils import parseaddr
from functools import partial
from html import unescape
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from redis import Redis, RedisError
from redis.exceptions import NoPermissionError

from game.models import Heartbeat
from game.runtime import hosting
from game.runtime.hosting import site_origin
from kingsite import troubles
from kingsite.database import schema
from kingsite.doctor.provider import check_provider
from kingsite.mail import server
from kingsite.models import DailyBackup

_T = TypeVar("_T")

#: The rights that the site needs in Redis. They reach no other program's keys.
REDIS_RIGHTS = (
    "~kingsite* &kingsite* +hello +ping +select +time +evalsha +script|load +get +set +del "
    "+pexpire +expire +hgetall +hmget +hset +hdel +publish +subscribe +unsubscribe"
)
_TIMEOUT = 5
_MAX_CLOCK_SKEW = timedelta(seconds=2)
_LEAST_FREE = 200 * 2**20


def checks(url: str) -> dict[str, Callable[[], str]]:
    return {
        "settings": _settings,
        "database": _database,
        "Redis": _redis,
        "mail": _mail,
        "provider": partial(check_provider, url),
        "clock": _clock,
        "disk": _disk,
        "backups": _backups,
        "page": partial(_page, url),
        "socket": partial(_socket, url),
    }


@contextmanager
def _advice_on_error(advice: str, *errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise CommandError(f"{advice} ({str(error) or type(error).__name__})") from None


def _settings() -> str:
    if settings.DEBUG:
        raise CommandError("the site answers only this machine: set KINGSITE_DEBUG=off")
    notes = [f"the data are in {settings.KINGSITE_DATA}"]
    if not settings.KINGSITE_RATE_LIMITS:
        notes.append("KINGSITE_RATE_LIMITS is off, which suits only load tests")
    if not settings.KINGSITE_URL:
        notes.append(f"links that leave the site begin with {site_origin()}")
    return "; ".join(notes)


def _database() -> str:
    with schema.one_line_errors():
        schema.check_encoding()
        schema.require_current()
        if connection.vendor == "sqlite":
            return "SQLite, up to date"
        link = connection.connection
        return f"PostgreSQL in UTF8, up to date, {'with' if link.pgconn.ssl_in_use else 'no'} TLS"


def _redis() -> str:
    if not settings.REDIS_URL:
        return "not used"
    name = f"kingsite__doctor{secrets.token_hex(4)}"
    with (
        _advice_on_error("check REDIS_URL, and that Redis runs", RedisError),
        _advice_on_error(f"give its user these rights: {REDIS_RIGHTS}", NoPermissionError),
        Redis.from_url(settings.REDIS_URL, socket_timeout=_TIMEOUT) as client,
        client.pubsub() as listener,
    ):
        # The rate limits run a script like this one.
        client.register_script("return redis.call('HMGET', KEYS[1], 'any')")([name])
        client.set(name, "", px=1)
        listener.subscribe(name)
        listener.get_message(timeout=_TIMEOUT)
        client.publish(name, "")
        if not listener.get_message(timeout=_TIMEOUT):
            raise CommandError("what is published does not arrive: name one server in REDIS_URL")
    return "it stores and publishes"


def _mail() -> str:
    if not settings.KINGSITE_MAIL:
        return "not used"
    sender = settings.DEFAULT_FROM_EMAIL
    try:
        with server.connected() as backend:
            assert backend.connection
            backend.connection.ehlo_or_helo_if_needed()
            code, words = backend.connection.mail(parseaddr(sender)[1])
    except (OSError, ValueError) as error:
        raise CommandError(f"check EMAIL_URL: {server.explain(error)}") from None
    if code != 250:
        raise CommandError(f"check KINGSITE_EMAIL_FROM and the user in EMAIL_URL ({words!r})")
    if trouble := _from_the_database(troubles.mail_trouble):
        raise CommandError(f"{trouble}. See “Unsent mail” in the admin")
    return f"the server takes mail from {sender}"


def _backups() -> str:
    if not (folder := settings.KINGSITE_BACKUPS):
        return "KINGSITE_BACKUPS is off"
    advice = "KINGSITE_BACKUPS must name a folder that the site can write to"
    with _advice_on_error(advice, OSError):
        # It makes no folder, as it may be run by another user than the site.
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    if trouble := _from_the_database(troubles.backup_trouble):
        raise CommandError(trouble)
    if (last := _from_the_database(DailyBackup.objects.first)) and last.made_at:
        return (
            f"the newest is from {timezone.localtime(last.made_at):%Y-%m-%d %H:%M}, in {last.place}"
        )
    return f"they go to {folder}, once the site has an account or a game"


def _from_the_database(read: Callable[[], _T]) -> _T | None:
    """Returns None if the database cannot be read, which the check `database` reports."""
    with suppress(CommandError), schema.current_site():
        return read()
    return None


def _clock() -> str:
    skews = {}
    # A database that cannot be read has a finding of its own.
    with suppress(CommandError), schema.current_site():
        if beat := Heartbeat.objects.first():
            skews["the site’s last heartbeat"] = beat.at - timezone.now()
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT now()")
                skews["the database’s clock"] = abs(cursor.fetchone()[0] - timezone.now())
    for other, skew in skews.items():
        if skew > _MAX_CLOCK_SKEW:
            raise CommandError(
                f"it is {skew.total_seconds():.0f} s off {other}: run NTP on each host"
            )
    now = f"{timezone.localtime():%Y-%m-%d %H:%M} in {settings.TIME_ZONE}"
    return f"{now}. If that is not your players’ time, set KINGSITE_TIME_ZONE"


def _disk() -> str:
    """An upgrade or a restore needs room for a copy of SQLite's file."""
    file = Path(str(connection.settings_dict["NAME"]))
    has_file = connection.vendor == "sqlite" and file.exists()
    folder = file.parent if has_file else settings.KINGSITE_DATA
    free, needed = shutil.disk_usage(folder).free, _LEAST_FREE + (has_file and file.stat().st_size)
    if free < needed:
        raise CommandError(
            f"free {(needed - free) >> 20:,} MB more in {folder}, or move KINGSITE_DATA"
        )
    return f"{free >> 20:,} MB are free in {folder}"


def _page(url: str) -> str:
    status, location, text = _get(url, "/accounts/login/", {})
    if location == f"{url}/accounts/login/":
        raise CommandError(hosting.NO_PROTO)
    if status != 200 or "csrfmiddlewaretoken" not in text:
        found = (it for it in (hosting.NO_PROTO, hosting.UNKNOWN_HOST) if it in unescape(text))
        advice = "have the proxy lead to `kingsite serve`, and KINGSITE_URL to the proxy"
        raise CommandError(next(found, f"{url} answers with {status}: {advice}"))
    return f"{url} serves the site"


def _socket(url: str) -> str:
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": url,
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
    }
    status = _get(url, "/ws/lobby/?boards=0", handshake)[0]
    if status != 101:
        raise CommandError(hosting.WRONG_ORIGIN if status == 403 else hosting.NO_UPGRADE)
    return f"{url} opens a WebSocket"


def _get(url: str, path: str, headers: dict[str, str]) -> tuple[int, str | None, str]:
    advice = f"{url} cannot be reached: start the site and its proxy, and check KINGSITE_URL"
    with _advice_on_error(advice, OSError, HTTPException, ValueError):
        parts = urlsplit(url)
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        with closing(kind(parts.netloc, timeout=_TIMEOUT)) as http:
            http.request("GET", path, headers=headers)
            answer = http.getresponse()
            text = "" if answer.status == 101 else answer.read().decode(errors="replace")
            return answer.status, answer.getheader("Location"), text
