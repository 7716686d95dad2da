"""The site's address, for links in mails and invitations."""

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
    """The address that the server listens on. In a container, others may not reach it."""
    with suppress(FileNotFoundError):
        return str((settings.KINGSITE_DATA / _FILE).read_text()) or _DEFAULT
    return _DEFAULT


def record(origin: str) -> None:
    """The server stores its address, so that commands in other processes know it too."""
    (settings.KINGSITE_DATA / _FILE).write_text(origin)
