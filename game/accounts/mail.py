"""Mail about changes to an account, and the limits on how much mail a visitor can cause."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game.models import Player
from game.refusals import Code, Refusal


def spend_for_network(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="mail_from_network"):
        message = _("Your network has asked for 200 mails within an hour. Try again in an hour.")
        raise Refusal(Code.TOO_FAST, message)


def spend_for_account(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="mail_of_account", user=request.user):
        message = _("An account can ask for ten mails an hour at most. Try again in an hour.")
        raise Refusal(Code.TOO_FAST, message)


def spend_for_address(request: HttpRequest, address: str, *, purpose: str) -> None:
    if not ratelimit.consume(request, action="mail_to_address", key=f"{purpose} {address}"):
        message = _(
            "An address gets three links an hour at most. Use one of them, or wait an hour."
        )
        raise Refusal(Code.TOO_FAST, message)


def confirmed_address(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(user=player, verified=True)
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def mail_owner(player: Player, news: str) -> None:
    """Does nothing without a confirmed address, as any other may belong to a stranger."""
    mail_address(confirmed_address(player), news, about=player)


def mail_address(address: str | None, news: str, *, about: Player | None) -> None:
    if not address:
        return
    subject = _("A change to your account on %(site)s") % {"site": settings.KINGSITE_NAME}
    text = render_to_string("account/email/change_message.txt", {"player": about, "news": news})
    message = EmailMessage(subject, text.strip(), to=[address])
    # The mail queue needs this to delete a waiting mail when its account is deleted.
    message.account = about  # type: ignore[attr-defined]
    message.send()


def new_password_message(player: Player) -> str:
    if player.keeps_provider:
        return _(
            "The password is set. All other logins, tokens, unconfirmed addresses and links "
            "for a new password have stopped working."
        )
    return _(
        "The password is changed. All other logins, tokens, connections to a provider, "
        "unconfirmed addresses and links for a new password have stopped working."
    )
