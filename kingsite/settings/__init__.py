"""Django's settings. All that can be configured comes from the environment, through `config`."""

import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

import frontend
from game import features
from kingsite import logs
from kingsite.settings.accounts import *  # noqa: F403
from kingsite.settings.environment import configured as _config

_frontend = Path(frontend.__file__).parent

KINGSITE_DATA = _config.data
KINGSITE_BACKUPS = _config.backups
KINGSITE_URL = _config.url
KINGSITE_PUBLISHED_AT = _config.published
KINGSITE_TRUSTED_PROXIES = _config.trusted_proxies
KINGSITE_METRICS = _config.metrics
KINGSITE_RATE_LIMITS = _config.rate_limits
#: How long a worker keeps a page, or a part of one, for other visitors.
KINGSITE_CACHE_SECONDS = 2 if _config.cache and not _config.debug else 0
KINGSITE_NAME = _config.name
KINGSITE_MAIL: Any = _config.mail
REDIS_URL = _config.redis_url

# A server sets these two as it starts, in `kingsite.server.startup`.
#: The prefix of all the site's keys and channels in Redis.
KINGSITE_REDIS_PREFIX = "kingsite"
#: The process of `kingsite serve`, which is the supervisor if there are several workers.
KINGSITE_SERVER_PID = 0

DEBUG = _config.debug
SECRET_KEY = _config.secret_key
ROOT_URLCONF = "kingsite.urls"
ASGI_APPLICATION = "kingsite.asgi.application"

INSTALLED_APPS = [
    "kingsite",
    "game",
    "daphne",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    # It is installed even without a provider, so that every site and backup has the same tables.
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.openid_connect"] if _config.admission.oidc else []),
    "ninja",
    "post_office",
]

MIDDLEWARE = [
    "game.web.shared_pages.SharedPages",
    "game.runtime.request_queue.moves_first",
    "game.web.proxies.check_proxy_setup",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "game.web.middleware.content_security_policy",
    "game.web.anonymous.without_cookies",
    "game.web.repeats.RepeatedForms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "game.web.middleware.admin_in_english",
    "django.middleware.common.CommonMiddleware",
    "game.web.links.forgive_punctuation",
    "game.web.forgery.CsrfCheck",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "game.web.middleware.csrf_cookie",
    "game.web.errors.RefusalPages",
    "game.accounts.middleware.PrivateSite",
    "game.web.conflicts.RunAgainAfterConflict",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_frontend / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {
                **features.paths("tags"),
                "figures": "game.web.figures",
                "troubles": "kingsite.troubles",
            },
            "builtins": ["game.web.once"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.web.shared_pages.without_token",
            ],
        },
    }
]

# Storage

DATABASES = {"default": _config.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "kingsite.cache.SharedCache", "OPTIONS": {"MAX_ENTRIES": 100_000}},
    # Each worker has its own, and drops the entries that were used longest ago.
    "pages": {"BACKEND": _IN_MEMORY, "LOCATION": "pages", "OPTIONS": {"MAX_ENTRIES": 300}},
}
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # The default Redis layer closes idle sockets and silently drops messages.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2, "socket_timeout": 5}],
        },
    }

# Static files, straight from their sources. `kingsite serve` hashes and compresses them.

STATIC_URL = "/static/"
STATIC_ROOT = KINGSITE_DATA / "static"
STATICFILES_DIRS = [_frontend / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = True
SERVESTATIC_MAX_AGE = 0

# Languages

_catalogs = _frontend.glob("locale/*/LC_MESSAGES/django.mo")
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_frontend / "locale"]
LANGUAGES = [
    (code, str(LANG_INFO[code]["name_local"]).title())
    for code in ["en", *sorted(to_language(path.parts[-3]) for path in _catalogs)]
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = _config.time_zone

# Mail

EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if KINGSITE_MAIL:
    EMAIL_BACKEND = "kingsite.mail.queue.Backend"
    DEFAULT_FROM_EMAIL = KINGSITE_MAIL.sender
POST_OFFICE = {"SENDING_ORDER": ["scheduled_time"], "BATCH_SIZE": 10}

# Security

# A stranger cannot point any of these names at this machine. The endings match any IPv4 address.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *(f".{ending}" for ending in range(256))]
# The CSRF cookie ends with the browser's session, so a mere reader keeps no cookie.
CSRF_COOKIE_AGE = None
# This check looks for Django's CSRF middleware by its name, and so misses our subclass.
SILENCED_SYSTEM_CHECKS = ["security.W003"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
if KINGSITE_URL:
    _host = urlsplit(KINGSITE_URL).hostname or ""
    ALLOWED_HOSTS.insert(0, f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [KINGSITE_URL]
else:
    ALLOWED_HOSTS += [socket.gethostname(), ".local", ".lan", ".home.arpa", ".fritz.box"]
if KINGSITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(KINGSITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These checks want https forced on all subdomains, which only the domain's owner can decide.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": logs.Formatter}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line"},
        "nowhere": {"class": "logging.NullHandler"},
        "count": {"class": "game.runtime.metrics.ErrorCounter", "level": "ERROR"},
    },
    "root": {"handlers": ["stderr", "count"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is the client's fault, and they have been told.
        "django.request": {"level": "ERROR", "filters": [logs.is_not_outage]},
        "django.db.backends.base": {"filters": [logs.is_not_outage]},
        "django.security": {"level": "CRITICAL"},
        # The hub reports a lost Redis in one line, where this would log a traceback a second.
        "channels_redis": {"level": "CRITICAL"},
        # Without a handler of its own, it would configure logging anew.
        "post_office": {"handlers": ["nowhere"]},
        "psycopg": {"level": "ERROR"},
    },
}
