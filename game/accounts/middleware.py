"""Keeps strangers out of a private site, and limits how long some sessions last."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from game.core.hooks import Visit, admitted
from game.core.viewers import GUEST_SESSION_KEY, Viewer, is_overdue, session_viewer, viewer_of
from game.refusals import Refusal, private_site
from game.web.api import refused

#: The routes that a private site leaves open: logging in, the legal pages and what they need.
_OPEN = {
    *("account_login", "account_signup", "account_inactive", "account_confirm_email"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    *("openid_connect_login", "openid_connect_callback", "socialaccount_signup"),
    *("invitation", "admins_invitation"),
    *("legal", "healthz", "robots", "set_language", "catalog", "stamp"),
    # These refuse by themselves, as the login page may not be framed.
    *("embedded_game", "embedded_tv"),
}
#: The lifetime in seconds of a stranger's session, which holds a login under way at the provider.
_STRANGERS_SESSION = 3600


class PrivateSite:
    """On a private site, this closes every route that is not in `_OPEN`, unless a hook opens it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        session = request.session
        keys = session.keys() if session.modified else ()
        if keys and SESSION_KEY not in keys and GUEST_SESSION_KEY not in keys:
            session.set_expiry(_STRANGERS_SESSION)
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        # The setting is tested first, so that sites without a provider do not read the session.
        if settings.KINGSITE_SIGNUP == "provider" and (pk := request.user.pk) and is_overdue(pk):
            logout(request)
        route = getattr(request.resolver_match, "view_name", "")
        if not settings.KINGSITE_PRIVATE or route in _OPEN:
            return None
        if request.path_info.startswith("/api/"):
            try:
                if not _may_enter(request, viewer_of(request)):
                    raise private_site()
            except Refusal as refusal:
                return refused(refusal)
        elif not _may_enter(request, session_viewer(request)):
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        return None


def _may_enter(request: HttpRequest, viewer: Viewer) -> bool:
    return viewer.player_id is not None or bool(admitted([Visit(viewer.guest, request.path_info)]))
