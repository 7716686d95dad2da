"""The session or token that a socket was opened with, and whether it is still valid."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from game.core.viewers import GUEST_SESSION_KEY, Viewer
from game.models import Player, Token


class Login(NamedTuple):
    viewer: Viewer
    #: The session's key, or the token's digest.
    proof: str
    #: For an account's session, the password's hash when the socket was opened.
    password: str | None = None


def logins_of(session_keys: Collection[str]) -> dict[str, Login]:
    """The login of each valid session, as `session_viewer` would find it, in two queries."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions_data = {session.pk: session.get_decoded() for session in sessions}
    player_ids = {int(data[SESSION_KEY]) for data in sessions_data.values() if SESSION_KEY in data}
    players = Player.objects.admitted().only("password")
    by_id, logins = players.in_bulk(player_ids), {}
    for key, data in sessions_data.items():
        if SESSION_KEY not in data and data.get(GUEST_SESSION_KEY):
            logins[key] = Login(Viewer(guest=data[GUEST_SESSION_KEY]), key)
        elif (player := by_id.get(int(data.get(SESSION_KEY, 0)))) and constant_time_compare(
            data.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash()
        ):
            logins[key] = Login(Viewer(player.pk), key, player.password)
    return logins


def ended_logins(logins: Collection[Login]) -> set[Login]:
    by_token = {login.proof for login in logins if login.viewer.by_token}
    by_session = {login.proof for login in logins} - by_token
    sessions = Session.objects.filter(pk__in=by_session, expire_date__gt=timezone.now())
    tokens = Token.objects.filter(digest__in=by_token)
    proofs = {*sessions.values_list("pk", flat=True), *tokens.values_list("digest", flat=True)}
    player_ids = {pk for login in logins if (pk := login.viewer.player_id)}
    active = Player.objects.admitted().filter(pk__in=player_ids)
    passwords = dict(active.values_list("pk", "password"))

    def is_valid(login: Login) -> bool:
        if (player_id := login.viewer.player_id) is None:
            return True
        return player_id in passwords and login.password in (None, passwords[player_id])

    return {login for login in logins if not (login.proof in proofs and is_valid(login))}
