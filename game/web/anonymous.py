"""Requests that come from nobody, whatever cookies the browser sends: those of a frame.

A frame's page is under `/embed/`. Its calls to the API and its sockets say `?anonymous=1`, as a
script cannot keep cookies off a socket. All of these take their language from `?language=`, if any.
"""

from collections.abc import Callable
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

_Handler = Callable[[HttpRequest], HttpResponseBase]


def forget_sender(request: HttpRequest) -> bool:
    """Takes all that names its sender off an anonymous request. Returns whether it is one."""
    text = request.META.get("QUERY_STRING", "")
    is_frame = request.path_info.startswith("/embed/")
    if not (is_frame or ("anonymous" in text and request.path_info.startswith(("/api/", "/ws/")))):
        return False
    query = dict(parse_qsl(text))
    if not (is_frame or query.get("anonymous") == "1"):
        return False
    for name in ("HTTP_COOKIE", "HTTP_AUTHORIZATION"):
        request.META.pop(name, None)
    if query.get("language") in dict(settings.LANGUAGES):
        request.META["HTTP_ACCEPT_LANGUAGE"] = query["language"]
    # Django has cached both.
    for name in ("COOKIES", "headers"):
        vars(request).pop(name, None)
    return True


def without_cookies(get_response: _Handler) -> _Handler:
    """Middleware that lets an anonymous request neither read nor set a cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not forget_sender(request):
            return get_response(request)
        response = get_response(request)
        response.cookies.clear()
        varies = {*response.get("Vary", "").split(", "), "Accept-Language"} - {"", "Cookie"}
        response["Vary"] = ", ".join(sorted(varies))
        return response

    return middleware
