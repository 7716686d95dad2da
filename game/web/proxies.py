"""Notices from a request that the proxy is set up wrongly, and names the setting to change.

Without this, a host would get an endless redirect or a dead socket and no cause (`test_nginx.py`),
and debug pages would show the settings to strangers (`test_shipped.py`).
"""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port

from game.runtime import hosting
from game.web.forgery import is_own_origin

_Handler = Callable[[HttpRequest], HttpResponseBase]


def advice_on(request: HttpRequest) -> str:
    """Explains a request that Django has refused, if a setting could be the cause."""
    try:
        is_own = is_own_origin(request)
    except DisallowedHost:
        return hosting.UNKNOWN_HOST
    is_foreign = not is_own and request.headers.get("Origin") not in (None, "null")
    return hosting.WRONG_ORIGIN if is_foreign else ""


def check_proxy_setup(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.DEBUG and not _is_from_this_machine(request):
            return _refuse(hosting.DEBUGGING)
        if _would_redirect_for_ever(request):
            return _refuse(hosting.NO_PROTO)
        if request.path_info.startswith("/ws/") and "Sec-WebSocket-Key" in request.headers:
            return _refuse(hosting.NO_UPGRADE)
        if _is_from_untrusted_proxy(request):
            hosting.warn_once(hosting.UNTRUSTED)
        return get_response(request)

    return middleware


def _is_from_this_machine(request: HttpRequest) -> bool:
    """A proxy is on this machine too, so a request that has come through one does not count."""
    client = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    host = split_domain_port(request.headers.get("Host", ""))[0]
    is_proxied = "X-Forwarded-For" in request.headers
    return (
        client in ("127.0.0.1", "::1")
        and host in ("localhost", "127.0.0.1", "[::1]")
        and not is_proxied
    )


def _would_redirect_for_ever(request: HttpRequest) -> bool:
    """Django would redirect it to https, although it has probably reached the proxy that way."""
    headers, public = request.headers, urlsplit(settings.KINGSITE_URL)
    is_proxied = "X-Forwarded-For" in headers or headers.get("Host") == public.netloc
    is_exempt = "X-Forwarded-Proto" in headers or request.path_info == "/healthz"
    return public.scheme == "https" and is_proxied and not is_exempt


def _is_from_untrusted_proxy(request: HttpRequest) -> bool:
    """If the proxy were trusted, the client's address would be one of the forwarded ones."""
    forwarded, client = request.headers.get("X-Forwarded-For"), request.META.get("REMOTE_ADDR")
    if not (forwarded and client) or client in forwarded.lower():
        return False
    address = ip_address(client)
    return address.is_private and not any(address in it for it in settings.KINGSITE_TRUSTED_PROXIES)


def _refuse(advice: str) -> HttpResponse:
    hosting.warn_once(advice)
    return HttpResponse(advice, status=400, content_type="text/plain; charset=utf-8")
