"""Cleaning up, exporting and verifying what is stored about accounts."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db.models import F

from game.core.hooks import BaseHooks, Rows
from game.models import Invitation, Notice, Player
from game.models.names import skeleton

_EXPORTED = (
    *("name", "former_name", "former_username", "later_usernames", "date_joined", "last_login"),
    *("rating", "listed", "barred", "is_active", "is_staff"),
)


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Rows:
        yield Session.objects.filter(expire_date__lt=now)
        yield Notice.objects.filter(at__lt=now - timedelta(days=30))
        yield Invitation.objects.filter(expires_at__lt=now)

    def export(self, player: Player) -> dict[str, object]:
        providers = SocialAccount.objects.filter(user=player)
        return {
            "account": Player.objects.values(*_EXPORTED).get(pk=player.pk),
            "addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
            "provider": list(
                providers.values("uid", "date_joined", "last_login", issuer=F("provider"))
            ),
            # The text is left out, as it may hold a link that gives access to the account.
            "unsent_mail": list(player.mails.values("to", "subject", "created", "reason")),
            "tokens": list(player.tokens.values("label", "created_at")),
            "following": list(player.follows.values_list("player__name", flat=True)),
            "notices": list(
                player.notices.values("kind", "at", "seen", "club", "race", "tournament", "game")
            ),
        }

    def verify(self) -> Iterable[str]:
        for player in Player.objects.iterator():
            if player.skeleton != skeleton(player.name):
                fault = "what is stored of the name’s look differs from the name"
                yield f"player {player.name}: {fault}"
