"""Whether the session or token with which a socket was opened still stands."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from game.models import Player, Token
from game.selectors.viewers import Viewer, bearer_token


class Login(NamedTuple):
    viewer: Viewer
    #: The session's key, or the token's digest.
    proof: str
    #: The hash of the password that an account's session rests on.
    password: str | None = None


def login_of(request: HttpRequest, viewer: Viewer) -> Login | None:
    if viewer.by_token:
        return Login(viewer, Token.digest_of(bearer_token(request) or ""))
    password = getattr(request.user, "password", None)
    return Login(viewer, request.session.session_key or "", password) if viewer.key else None


def ended(logins: Collection[Login]) -> set[Login]:
    by_token = {login.proof for login in logins if login.viewer.by_token}
    by_session = {login.proof for login in logins} - by_token
    sessions = Session.objects.filter(pk__in=by_session, expire_date__gt=timezone.now())
    tokens = Token.objects.filter(digest__in=by_token)
    proofs = {*sessions.values_list("pk", flat=True), *tokens.values_list("digest", flat=True)}
    player_ids = {pk for login in logins if (pk := login.viewer.player_id)}
    active = Player.objects.filter(pk__in=player_ids, is_active=True)
    passwords = dict(active.values_list("pk", "password"))

    def stands(login: Login) -> bool:
        if (player_id := login.viewer.player_id) is None:
            return True
        return player_id in passwords and login.password in (None, passwords[player_id])

    return {login for login in logins if not (login.proof in proofs and stands(login))}
