"""Changes that a player makes to their account: tokens, following, notices and deletion."""

import secrets
from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from game.accounts.mail import mail_owner
from game.accounts.selectors import get_player
from game.core.hooks import JoinedMeanwhile, all_hooks
from game.core.locks import lock_games, lock_players, locking
from game.core.viewers import Viewer
from game.models import Follow, Notice, Player, Token
from game.refusals import Code, Refusal
from game.runtime.conflicts import after_conflicts

MOST_TOKENS = 20


@locking()
def make_token(*, player: Player, label: str = "") -> str:
    stored = lock_players([player.pk]).get(player.pk)
    # If the password has changed since this request began, its login is no longer valid.
    if stored is None or stored.get_session_auth_hash() != player.get_session_auth_hash():
        raise Refusal(Code.FORBIDDEN, _("You have been logged out."))
    if player.tokens.count() >= MOST_TOKENS:
        message = _("An account can have %(most)s tokens at most. Revoke one first.")
        raise Refusal(Code.ILLEGAL, message % {"most": MOST_TOKENS})
    # The prefix lets people and secret scanners recognise a token.
    text = f"kingsite_{secrets.token_urlsafe(32)}"
    player.tokens.create(digest=Token.digest_of(text), label=label)
    mail_owner(player, _("A token was made, with which a program can play in your name."))
    return text


def revoke_token(*, player: Player, token_id: int) -> None:
    """Revoking a token twice is not an error."""
    if Token.objects.filter(pk=token_id).exclude(player=player).exists():
        raise Refusal(Code.NOT_FOUND, _("This token is unknown or has been revoked."))
    player.tokens.filter(pk=token_id).delete()


@locking()
def set_following(*, viewer: Viewer, name: str, following: bool) -> None:
    player, own_id = get_player(name), viewer.account()
    own = Follow.objects.filter(follower=own_id)
    if not following:
        own.filter(player=player).delete()
        return
    if player.pk == own_id:
        raise Refusal(Code.ILLEGAL, _("You cannot follow yourself."))
    if len(lock_players([own_id, player.pk])) < 2:
        return  # One of the two has just been deleted.
    if own.exclude(player=player).count() >= Follow.MOST_PER_ACCOUNT:
        raise Refusal(Code.ILLEGAL, _("You can follow 1,000 players at most."))
    Follow.objects.get_or_create(follower_id=own_id, player=player)


def mark_seen(*, notices: list[Notice], player_id: int) -> None:
    """Marks these notices as seen, and all older ones too."""
    if any(not notice.seen for notice in notices):
        newest = max(notice.at for notice in notices)
        Notice.objects.filter(player=player_id, at__lte=newest).update(seen=True)


def delete_account(*, player: Player) -> None:
    """Deletes everything that the account owns, except what a `forget` hook keeps anonymously."""
    while True:
        with suppress(JoinedMeanwhile):
            return after_conflicts(lambda: _leave_and_delete(player.pk))


def _leave_and_delete(player_id: int) -> None:
    # This comes first, because clubs and races must be locked before players.
    for hooks in all_hooks():
        hooks.leave(Viewer(player_id))
    with locking():
        for player in lock_players([player_id]).values():
            # Otherwise a move could add an action to a game whose actions were just deleted.
            lock_games(Q(player=player))
            for hooks in all_hooks():
                hooks.forget(player)
            player.delete()
