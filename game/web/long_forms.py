"""An admin's form may be far longer than anyone else's, as it can hold a privacy notice."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

#: This is also nginx's default limit.
_LONGEST = 2**20


def is_long_admin_form(path: str, length: int) -> bool:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    return path.startswith("/admin/") and usual < length <= _LONGEST


def is_admin(cookies: str) -> bool:
    """The server asks this before it reads a long form."""
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request).is_staff


def accept(request: HttpRequest, length: int) -> bool:
    """Reads a form that is over the usual limit if an admin sent it. Returns whether it did."""
    if not (is_long_admin_form(request.path_info, length) and request.user.is_staff):
        return False
    # Django has one limit for all requests, and skips it if the body has been read already.
    request._body = request.read(length)
    # The server cuts a form short if it cannot find out who sends it.
    return len(request._body) == length
