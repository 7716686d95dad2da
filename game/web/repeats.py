"""A form that can change the session gets its first answer again if it is sent twice.

Without this, a double click on "Sign up" ends on an error page, because the first request changes
the session and the CSRF cookie that the second is checked against (`test_twice.py`). And a
stranger's double tap on "Join" makes two guests, of whom the second finds the name taken.
"""

import pickle
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from game.models.ids import ID_LENGTH
from game.runtime.mutex import mutex

_PATHS = ("/accounts/", "/settings/", "/join/", "/parties/new/", "/parties/open/join/")
_SECONDS_KEPT = 120


class RepeatedForms:
    """Middleware that keeps the answer to each browser's newest form.

    An answer can hold a session or a token, so it is encrypted with a key made from the form.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (browser and _may_change_the_session(request)):
            return self._get_response(request)
        form = request.get_full_path().encode() + b"?" + request.body
        cipher = Fernet(urlsafe_b64encode(salted_hmac(__name__, form, algorithm="sha256").digest()))
        with mutex(browser):
            if _is_from_a_page(request, browser):
                with suppress(InvalidToken):
                    first: HttpResponse = pickle.loads(
                        cipher.decrypt(cache.get(_key(browser), b""))
                    )
                    return first
            response = self._get_response(request)
            if response.status_code < 403:
                # Logging in gives a new cookie, which the second request may or may not have.
                cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
                keys = map(_key, {browser, cookie.value if cookie else browser})
                cache.set_many(
                    dict.fromkeys(keys, cipher.encrypt(pickle.dumps(response))), _SECONDS_KEPT
                )
            return response


def id_for(request: HttpRequest) -> str:
    """The id for the row that a form creates. Sending the same form again gives the same id."""
    form = f"{request.user.pk} {request.path} {request.POST.urlencode()}"
    return salted_hmac("made by a form", form, algorithm="sha256").hexdigest()[:ID_LENGTH]


def _may_change_the_session(request: HttpRequest) -> bool:
    length = request.headers.get("Content-Length", "")
    return (
        request.method == "POST"
        and request.path_info.startswith(_PATHS)
        and not request.path_info.startswith("/accounts/oidc/")
        and request.content_type == "application/x-www-form-urlencoded"
        and length.isdecimal()
        and int(length) <= (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)
    )


def _is_from_a_page(request: HttpRequest, browser: str) -> bool:
    """A page sends a masked CSRF token, whereas a script sends the cookie's value or a header."""
    return request.POST.get("csrfmiddlewaretoken", browser) != browser


def _key(browser: str) -> str:
    return f"form:{sha256(browser.encode(errors='replace')).hexdigest()}"
