"""The address at which people reach the site, for links that leave it."""

from contextlib import suppress

from django.conf import settings

_FILE = "address"
_DEFAULT = "http://127.0.0.1:8000"


def site_origin() -> str:
    """`KINGSITE_URL`, or else where the site was last served, as in "http://192.168.1.5:8080"."""
    if given := settings.KINGSITE_URL or settings.KINGSITE_PUBLISHED_AT:
        return str(given)
    return served_at()


def served_at() -> str:
    """The server's own address, which in a container only that container may be able to reach."""
    with suppress(FileNotFoundError):
        return str((settings.KINGSITE_DATA / _FILE).read_text()) or _DEFAULT
    return _DEFAULT


def record(origin: str) -> None:
    """Called by the server, so that commands in other processes know its address too."""
    (settings.KINGSITE_DATA / _FILE).write_text(origin)
