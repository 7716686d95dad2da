"""What all routes share: who asks, how a body is read, and how a refusal looks."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja.parser import Parser as BaseParser
from ninja.security import APIKeyCookie, HttpBearer
from ninja.security.base import AuthBase
from ninja.utils import check_csrf
from pydantic_core import from_json

from game import refusals
from game.core.schemas import Error
from game.core.viewers import Viewer, bearer_token, session_viewer, viewer_of
from game.refusals import Code, Refusal
from game.runtime import limits
from game.web.forgery import is_harmless
from game.web.viewers import limit_key


class Request(HttpRequest):
    auth: Viewer


class _Limited(AuthBase):
    def __init__(self, max_size: int) -> None:
        super().__init__()
        self._max_size = max_size

    def _within_limits(self, request: HttpRequest, viewer: Viewer) -> Viewer:
        """Counts a write against the limit on actions, and refuses a body that is too long."""
        if request.method == "POST":
            limits.spend(limits.ACTIONS, limit_key(request, viewer))
            length = request.headers.get("Content-Length", "")
            is_too_long = length.isdecimal() and int(length) > self._max_size
            # The body must be read before the CSRF check, which may parse it as a multipart form.
            if is_too_long or len(request.body) > self._max_size:
                raise refusals.oversized(self._max_size)
        return viewer


class Token(_Limited, HttpBearer):
    def __call__(self, request: HttpRequest) -> Viewer | None:
        token = bearer_token(request)
        return None if token is None else self.authenticate(request, token)

    def authenticate(self, request: HttpRequest, token: str) -> Viewer:
        return self._within_limits(request, viewer_of(request))


class Cookie(_Limited, APIKeyCookie):
    """Lets everyone in: without a session, the viewer is a stranger."""

    param_name = settings.SESSION_COOKIE_NAME

    def __call__(self, request: HttpRequest) -> Viewer:
        return self.authenticate(request, None)

    def authenticate(self, request: HttpRequest, key: str | None) -> Viewer:
        viewer = self._within_limits(request, session_viewer(request))
        if not is_harmless(request) and check_csrf(request):
            message = _("Send a token, or the value of the cookie “csrftoken” as “X-CSRFToken”.")
            raise Refusal(Code.FORBIDDEN, message)
        return viewer


def auth(*, max_size: int) -> list[AuthBase]:
    """The ways to say who is asking, for routes that take a body of up to `max_size` bytes."""
    return [Token(max_size), Cookie(max_size)]


class Parser(BaseParser):
    def parse_body(self, request: HttpRequest) -> Any:
        # The parser that the sockets use, so that both accept the same.
        return from_json(request.body)


def refused(refusal: Refusal) -> HttpResponse:
    response = JsonResponse(Error.of(refusal).model_dump(), status=refusal.status)
    if refusal.code in (Code.TOO_FAST, Code.UNAVAILABLE):
        response["Retry-After"] = "1"
    return response


def answers(schema: Any, *errors: int, also: tuple[int, ...] = ()) -> dict[int, Any]:
    """A route's responses: `schema` with 200 and `also`, and a refusal with each of `errors`."""
    return dict.fromkeys((200, *also), schema) | dict.fromkeys(sorted({*errors, 403, 503}), Error)
