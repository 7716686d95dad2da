"""API tokens. A token's text exists only at the moment when it is made."""

import secrets

from django.utils.translation import gettext as _

from game.accounts.ways_in import tell_owner
from game.core.locks import lock_players, locking
from game.models import Player, Token
from game.refusals import Code, Refusal

MOST_TOKENS = 20


@locking()
def make_token(*, player: Player, label: str = "") -> str:
    stored = lock_players([player.pk]).get(player.pk)
    # A new password since this request began has ended the login that asks.
    if stored is None or stored.get_session_auth_hash() != player.get_session_auth_hash():
        raise Refusal(Code.FORBIDDEN, _("You have been logged out."))
    if player.tokens.count() >= MOST_TOKENS:
        message = _("An account can have %(most)s tokens at most. Revoke one first.")
        raise Refusal(Code.ILLEGAL, message % {"most": MOST_TOKENS})
    # The prefix lets secret scanners, and people, recognise it.
    text = f"kingsite_{secrets.token_urlsafe(32)}"
    player.tokens.create(digest=Token.digest_of(text), label=label)
    tell_owner(player, _("A token was made, with which a program can play in your name."))
    return text


def revoke_token(*, player: Player, token_id: int) -> None:
    """Revoking it again changes nothing."""
    if Token.objects.filter(pk=token_id).exclude(player=player).exists():
        raise Refusal(Code.NOT_FOUND, _("This token is unknown or has been revoked."))
    player.tokens.filter(pk=token_id).delete()
