"""What all routes share: who asks, how a body is read, and how a refusal looks."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja.parser import Parser as BaseParser
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf
from pydantic_core import from_json

from game import refusals
from game.core.schemas import MAX_MESSAGE_SIZE, Error
from game.core.viewers import Viewer, bearer_token, session_viewer, viewer_of
from game.refusals import Code, Refusal
from game.runtime import limits
from game.web.viewers import limit_key


class Request(HttpRequest):
    auth: Viewer


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> Viewer | None:
        token = bearer_token(request)
        return None if token is None else self.authenticate(request, token)

    def authenticate(self, request: HttpRequest, token: str) -> Viewer:
        return _within_limits(request, viewer_of(request))


class Cookie(APIKeyCookie):
    """Lets everyone in: without a session, the viewer is a stranger."""

    param_name = settings.SESSION_COOKIE_NAME

    def __call__(self, request: HttpRequest) -> Viewer:
        return self.authenticate(request, None)

    def authenticate(self, request: HttpRequest, key: str | None) -> Viewer:
        viewer = _within_limits(request, session_viewer(request))
        if check_csrf(request):
            message = _("Send a token, or the value of the cookie “csrftoken” as “X-CSRFToken”.")
            raise Refusal(Code.FORBIDDEN, message)
        return viewer


AUTH = [Token(), Cookie()]


def _within_limits(request: HttpRequest, viewer: Viewer) -> Viewer:
    """Counts a write against the limit on actions, and refuses a body that is too long."""
    if request.method == "POST":
        limits.spend(limits.ACTIONS, limit_key(request, viewer))
        length = request.headers.get("Content-Length", "")
        is_too_long = length.isdecimal() and int(length) > MAX_MESSAGE_SIZE
        # The body must be read before the CSRF check, which may parse it as a multipart form.
        if is_too_long or len(request.body) > MAX_MESSAGE_SIZE:
            raise refusals.oversized()
    return viewer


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
