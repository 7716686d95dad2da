"""The limits on mail that a visitor can cause. Each refusal names the one that was reached."""

from allauth.core import ratelimit
from django.http import HttpRequest
from django.utils.translation import gettext as _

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
