"""A stranger's page is built once, and then given to every stranger who asks for the same.

It sets no cookie, so its forms have no token: see `forgery.py`. Each worker keeps its own copies.
"""

import re
import threading
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import is_valid_path
from django.utils.cache import get_conditional_response, patch_vary_headers, set_response_etag
from django.utils.translation import get_language_from_request

from game.web.forgery import NO_TOKEN
from game.web.pages import personal_page

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])

#: Keeps the invitation for a visitor who browses other pages before signing up.
INVITATION_COOKIE = "invitation"
#: Whoever sends one of these is no stranger.
_PERSONAL_COOKIES = (settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name, INVITATION_COOKIE)
#: A page repeats its address, so this limits the size of a copy.
_LONGEST_ADDRESS = 500
#: Seconds after which a request stops waiting for another's copy, and builds the page itself.
_LONGEST_WAIT = 5
_MARK = "kingsite.shared"
_GZIP = re.compile(r"\bgzip\b")


def shared_page(view: _View) -> _View:
    """For a page that is the same for all strangers. It may be a few seconds old."""

    @personal_page
    @wraps(view)
    def page(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        # It is set before the page is zipped, which adds random bytes.
        return set_response_etag(response) if is_shared(request) else response

    vars(page)["is_shared"] = True
    return cast("_View", page)


def is_shared(request: HttpRequest) -> bool:
    """Whether other strangers will get the answer to this request."""
    return _MARK in request.META


def without_token(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Django's own token would be one visitor's, and need a cookie."""
    return {"csrf_token": NO_TOKEN} if is_shared(request) else {}


def kept_copy(request: HttpRequest) -> HttpResponse | None:
    """It waits for nothing, and so can run on the event loop, ahead of the queue of requests."""
    copy = caches["pages"].get(_key(request)) if _is_from_a_stranger(request) else None
    return copy and _unless_unchanged(request, copy)


class SharedPages:
    """Middleware that keeps the copies. It comes first, so that a copy is finished and zipped."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._builders: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._builders_lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        route = _is_from_a_stranger(request) and is_valid_path(request.path_info)
        if not (route and hasattr(route.func, "is_shared")):
            return self._get_response(request)
        return _unless_unchanged(request, self._build_once(request, _key(request)))

    def _build_once(self, request: HttpRequest, key: str) -> HttpResponse:
        with self._builders_lock:
            builder = self._builders.setdefault(key, threading.Lock())
        is_mine = builder.acquire(timeout=_LONGEST_WAIT)
        try:
            return caches["pages"].get(key) or self._build(request, key)
        finally:
            if is_mine:
                builder.release()

    def _build(self, request: HttpRequest, key: str) -> HttpResponse:
        request.META[_MARK] = True
        response = self._get_response(request)
        if response.status_code == 200 and not response.cookies:
            seconds = settings.KINGSITE_CACHE_SECONDS
            # A browser asks each time, as its owner may have logged in. A proxy need not.
            response["Cache-Control"] = f"public, max-age=0, s-maxage={seconds // 2}"
            patch_vary_headers(response, ["Accept-Encoding", "Cookie"])
            caches["pages"].set(key, response, seconds)
        return response


def _unless_unchanged(request: HttpRequest, page: HttpResponse) -> HttpResponse:
    return get_conditional_response(request, page.get("ETag"), response=page) or page


def _is_from_a_stranger(request: HttpRequest) -> bool:
    return (
        request.method in ("GET", "HEAD")
        and "HTTP_AUTHORIZATION" not in request.META
        and request.COOKIES.keys().isdisjoint(_PERSONAL_COOKIES)
        and len(request.get_full_path()) <= _LONGEST_ADDRESS
    )


def _key(request: HttpRequest) -> str:
    """All that a stranger's page depends on."""
    parts = [
        *(request.scheme, request.get_full_path(), get_language_from_request(request)),
        *map(request.META.get, ("HTTP_HOST", "SERVER_NAME", "SERVER_PORT")),
        bool(_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))),
    ]
    return sha256(ascii(parts).encode()).hexdigest()
