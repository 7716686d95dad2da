"""Keeping strangers out of a private site, and ending sessions that have had their time."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from game.core.viewers import GUEST_SESSION_KEY, is_overdue, session_viewer, viewer_of
from game.refusals import Refusal, private_site
from game.web.api import refused

#: The ways in, the legal pages, and what those pages need.
_OPEN = {
    *("account_login", "account_signup", "account_inactive", "account_confirm_email"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    *("openid_connect_login", "openid_connect_callback", "socialaccount_signup"),
    *("invitation", "admins_invitation"),
    *("legal", "healthz", "robots", "set_language", "catalog", "stamp"),
}
#: Seconds for which a stranger's session lasts. It holds a login at the provider.
_STRANGERS_SESSION = 3600


class PrivateSite:
    """Middleware that closes every route which is not named above."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        session = request.session
        if (
            session.modified
            and session.keys()
            and not {SESSION_KEY, GUEST_SESSION_KEY} & set(session.keys())
        ):
            session.set_expiry(_STRANGERS_SESSION)
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        # Asked first, so that no other site reads the session for this.
        if settings.KINGSITE_SIGNUP == "provider" and (pk := request.user.pk) and is_overdue(pk):
            logout(request)
        if (
            not settings.KINGSITE_PRIVATE
            or getattr(request.resolver_match, "view_name", "") in _OPEN
        ):
            return None
        if request.path_info.startswith("/api/"):
            try:
                if viewer_of(request).player_id is None:
                    raise private_site()
            except Refusal as refusal:
                return refused(refusal)
        elif session_viewer(request).player_id is None:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        return None
