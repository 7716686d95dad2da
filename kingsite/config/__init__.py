"""The environment's settings, parsed strictly. An error names the variable, never a secret."""

import contextlib
import secrets
import socket
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from kingsite.config.admission import Admission, read_admission
from kingsite.config.mail import MailSettings, read_mail
from kingsite.config.values import SWITCH, BadSetting, ascii_host, switch, tidy, with_escaped_login
from kingsite.files import private_file

#: Seconds for which a request waits for the database.
DATABASE_TIMEOUT = 5

#: Every setting. Any other variable is not read.
NAMES = (
    *("KINGSITE_DATA", "KINGSITE_BACKUPS", "DATABASE_URL", "REDIS_URL", "KINGSITE_SECRET_KEY"),
    *("KINGSITE_URL", "KINGSITE_PUBLISHED_AT", "KINGSITE_TRUSTED_PROXIES", "KINGSITE_METRICS"),
    *("KINGSITE_NAME", "KINGSITE_TIME_ZONE", "EMAIL_URL", "KINGSITE_EMAIL_FROM"),
    *("KINGSITE_PRIVATE", "KINGSITE_SIGNUP", "KINGSITE_OIDC_URL", "KINGSITE_OIDC_NAME"),
    *("KINGSITE_OIDC_CLIENT_ID", "KINGSITE_OIDC_SECRET", "KINGSITE_RATE_LIMITS", "KINGSITE_DEBUG"),
    "KINGSITE_CACHE",
)

_DEFAULT_PORTS = {"http": 80, "https": 443}
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")
_LONGEST_NAME = 40
_LOOPBACK = "127.0.0.0/8, ::1"
#: A proxy on the same machine reaches a container from one of Docker's or Podman's networks.
_CONTAINERS_HOST = f"{_LOOPBACK}, 172.16.0.0/12, 10.88.0.0/15"
_PRIVATE_ENDINGS = (".local", ".lan", ".internal", ".home.arpa", ".fritz.box", ".svc")
_SHORTEST_KEY = 50
#: A name this similar to a setting's counts as misspelt. SINGUP does, but PRIVATE_IP does not.
_MIN_SIMILARITY = 0.83


@dataclass(frozen=True)
class Config:
    data: Path
    #: The folder of the automatic backups, unless they are off.
    backups: Path | None
    secret_key: str
    database: dict[str, Any]
    redis_url: str
    #: The public origin, as a browser writes it; empty without a proxy.
    url: str
    #: In a container, the origin at which its host reaches it. Otherwise empty.
    published: str
    trusted_proxies: list[IPv4Network | IPv6Network]
    #: The host and port at which metrics are served, if they are.
    metrics: tuple[str, int] | None
    time_zone: str
    rate_limits: bool
    cache: bool
    debug: bool
    name: str
    mail: MailSettings | None
    admission: Admission


def read(env: Mapping[str, str]) -> Config:
    """Creates the data directory and the secret key if they are missing. Empty means unset."""
    given = {name: value for name in NAMES if (value := tidy(env.get(name, "")))}
    _refuse_misspelt(env, given)
    data = _folder("KINGSITE_DATA", given.get("KINGSITE_DATA") or user_data_path("kingsite"))
    this_machine = _CONTAINERS_HOST if "KINGSITE_PUBLISHED_AT" in given else _LOOPBACK
    proxies = given.get("KINGSITE_TRUSTED_PROXIES", this_machine if "KINGSITE_URL" in given else "")
    url = _origin(given["KINGSITE_URL"]) if "KINGSITE_URL" in given else ""
    return Config(
        data=data,
        backups=_backups(given.get("KINGSITE_BACKUPS", "on"), data),
        database=_database(given.get("DATABASE_URL"), data, has_tls_mode="PGSSLMODE" in env),
        redis_url=_redis_url(with_escaped_login(given.get("REDIS_URL", ""))),
        url=url,
        published=_published(text) if (text := given.get("KINGSITE_PUBLISHED_AT")) else "",
        trusted_proxies=_networks(proxies),
        metrics=_metrics(given["KINGSITE_METRICS"]) if "KINGSITE_METRICS" in given else None,
        time_zone=_time_zone(given.get("KINGSITE_TIME_ZONE", "UTC")),
        rate_limits=switch(given, "KINGSITE_RATE_LIMITS", "on"),
        cache=switch(given, "KINGSITE_CACHE", "on"),
        debug=switch(given, "KINGSITE_DEBUG", "off"),
        name=_name(given.get("KINGSITE_NAME", "Kingsite")),
        mail=read_mail(given, url),
        admission=read_admission(given),
        secret_key=_secret_key(given.get("KINGSITE_SECRET_KEY"), data),
    )


def _refuse_misspelt(env: Mapping[str, str], given: Mapping[str, str]) -> None:
    """With KINGSITE_PRIVAT=on, a site would be public. Other names, like KINGSITE_PORT, pass."""
    meant = {name.removeprefix("KINGSITE_"): name for name in NAMES}
    for name, value in env.items():
        plain = name.strip().upper()
        if plain.startswith("KINGSITE_") and name not in NAMES and tidy(value):
            similar = get_close_matches(plain.removeprefix("KINGSITE_"), meant, 1, _MIN_SIMILARITY)
            if similar and meant[similar[0]] not in given:
                raise BadSetting(f"{name} is not a setting: did you mean {meant[similar[0]]}?")


def _published(text: str) -> str:
    """Reads the host's side of Docker's `--publish` option."""
    host, _, port = text.rpartition(":")
    with contextlib.suppress(BadSetting, ValueError):
        host = "127.0.0.1" if host in ("", "0.0.0.0", "[::]") else host
        return _origin(f"http://{host}:{int(port)}")
    raise BadSetting(f"KINGSITE_PUBLISHED_AT must be a port, or host:port, not {text!r}")


def _folder(name: str, path: str | Path) -> Path:
    try:
        return Path(path).expanduser().absolute()
    except RuntimeError:
        raise BadSetting(f"{name}: the home directory is unknown; give a full path") from None


def _backups(folder: str, data: Path) -> Path | None:
    if folder.lower() in SWITCH:
        return data / "backups" if SWITCH[folder.lower()] else None
    # A relative path starts at the data directory, because working directories differ.
    return _folder("KINGSITE_BACKUPS", folder if folder.startswith("~") else data / folder)


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        message = f"KINGSITE_TIME_ZONE must be a zone such as Europe/Berlin, not {name!r}"
        raise BadSetting(message) from None
    # Python finds it in its own package too, but Django asks the system.
    if _SYSTEM_ZONES.exists() and not (_SYSTEM_ZONES / name).exists():
        raise BadSetting(
            f"KINGSITE_TIME_ZONE: this system lacks {name}. Name it by a city, as in "
            "America/New_York, or install the package tzdata-legacy"
        )
    return name


def _name(name: str) -> str:
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise BadSetting(f"KINGSITE_NAME must be one line of at most {_LONGEST_NAME} characters")
    return name


def _origin(url: str) -> str:
    wrong = BadSetting("KINGSITE_URL must be an address without a path, as in https://example.org")
    try:
        parts = urlsplit(url)
        port, host = parts.port, ascii_host(parts.hostname or "")
    except ValueError:
        raise wrong from None
    extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _DEFAULT_PORTS or "_" in host or extra:
        raise wrong
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{origin}:{port}"


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in text.replace(",", " ").split()]
    except ValueError:
        message = f"KINGSITE_TRUSTED_PROXIES must look like 10.0.0.5,10.1.0.0/16, not {text!r}"
        raise BadSetting(message) from None


def _metrics(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16):
        raise BadSetting(f"KINGSITE_METRICS must be a port, or host:port, not {text!r}")
    return host.strip("[]") or "127.0.0.1", int(port)


def _redis_url(url: str) -> str:
    if url:
        from redis import ConnectionPool  # Slow to import, and seldom needed.

        try:
            ConnectionPool.from_url(url).make_connection()  # It does not connect yet.
        except (TypeError, ValueError):
            raise BadSetting("REDIS_URL must look like redis://host:6379/0") from None
    return url


def _database(url: str | None, data: Path, *, has_tls_mode: bool) -> dict[str, Any]:
    if url is None:
        return _sqlite(data / "kingsite.sqlite3")
    wrong = BadSetting("DATABASE_URL must look like postgres://user:password@host:5432/name")
    try:
        # Its warning about an unknown scheme would print the password.
        with warnings.catch_warnings(action="ignore"):
            database = environ.Env.db_url_config(with_escaped_login(url))
    except (ValueError, ImproperlyConfigured):
        raise wrong from None
    engine, name = database.get("ENGINE"), database.get("NAME")
    if engine == "django.db.backends.sqlite3" and name not in (None, "", ":memory:"):
        return _sqlite(Path(name))
    if engine != "django.db.backends.postgresql" or not name:
        raise wrong
    from kingsite.database.postgresql.base import Connection  # Slow to import.

    # The pool soon stops reconnecting, as its pauses would double. The next caller restarts it.
    pool = {"min_size": 2, "max_size": 20, "timeout": 0.05, "reconnect_timeout": 0.3}
    # A move's statement can be prepared only if a threshold is set. Django's cursors ignore it.
    options = {"connect_timeout": 3, "prepare_threshold": 5, **database.get("OPTIONS", {})}
    # As libpq allows, a socket's directory may stand for the host, with %2F for each slash.
    host = unquote(database.get("HOST", ""))
    # By default, libpq goes on without TLS if the server, or an attacker, says that it has none.
    if not all(map(_is_private_host, options.get("host", host).split(","))) and not has_tls_mode:
        options.setdefault("sslmode", "require")
    return {
        **database,
        "HOST": host,
        "ENGINE": "kingsite.database.postgresql",
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**options, "pool": {**pool, "connection_class": Connection}},
    }


def _is_private_host(host: str) -> bool:
    """Whether it is this machine, or one on a private network."""
    # These are not looked up, as a container's name is unknown while that container restarts.
    if host.startswith("/") or not {".", ":"} & set(host) or host.endswith(_PRIVATE_ENDINGS):
        return True
    try:
        found = socket.getaddrinfo(host.strip("[]"), None)
    except (OSError, UnicodeError):
        return False
    return not any(ip_address(address[0]).is_global for *_, address in found)


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once if another one is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_TIMEOUT,
            # With FULL, an acknowledged move survives a power cut. macOS also needs `fullfsync`.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _secret_key(given: str | None, data: Path) -> str:
    if given and len(given) < _SHORTEST_KEY:
        raise BadSetting(f"KINGSITE_SECRET_KEY must have at least {_SHORTEST_KEY} characters")
    path = data / "secret_key"
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (given or path.exists()):
            # Of several processes that start at once, the first one wins.
            with contextlib.suppress(FileExistsError), private_file(path) as file:
                file.write(secrets.token_urlsafe(64).encode())
        key = given or path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"KINGSITE_DATA: cannot use {data}: {error.strerror}") from None
    if len(key) < _SHORTEST_KEY:
        raise BadSetting(f"KINGSITE_DATA: {path} is too short; delete it to get a new key")
    return key
