"""An admin's form may be far longer than anyone else's, as it can hold a privacy notice."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponseBase, parse_cookie

#: As much as nginx passes by default.
_LONGEST = 2**20


def is_long_admin_form(path: str, length: int) -> bool:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    return path.startswith("/admin/") and usual < length <= _LONGEST


def is_admin(cookies: str) -> bool:
    """For the server, which must know before it reads the form."""
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request).is_staff


def let_admins_send_them(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        text = request.headers.get("Content-Length", "")
        length = int(text) if text.isdecimal() and len(text) < 10 else 0
        if is_long_admin_form(request.path_info, length) and request.user.is_staff:
            # Django has one limit for all requests, which it checks only if this is not yet set.
            request._body = request.read(length)
        return get_response(request)

    return middleware
