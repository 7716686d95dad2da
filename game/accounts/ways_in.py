"""An account's ways in: a new password ends all others, and its owner is told of each change.

These are signal receivers, so they run whichever page, admin form or command made the change.
"""

from typing import Any

from allauth.account import signals as addresses
from allauth.account.models import EmailAddress
from allauth.socialaccount import signals as providers
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game.models import Player


def confirmed_address(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(user=player, verified=True)
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def mail_owner(player: Player, news: str) -> None:
    """By mail, if they have a confirmed address. Any other may be a stranger's."""
    mail_address(confirmed_address(player), news, about=player)


def mail_address(address: str | None, news: str, *, about: Player | None) -> None:
    if not address:
        return
    subject = _("A change to your account on %(site)s") % {"site": settings.KINGSITE_NAME}
    text = render_to_string("account/email/change_message.txt", {"player": about, "news": news})
    message = EmailMessage(subject, text.strip(), to=[address])
    # The mail queue deletes a waiting mail with its account.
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


@receiver(post_save, sender=Player)
def _end_other_ways_in(instance: Player, created: bool, **signal: Any) -> None:
    """Sessions and reset links end by themselves, as they are signed with the password's hash."""
    if created or not instance.has_new_password:
        return
    instance.tokens.all().delete()
    if not instance.keeps_provider:
        SocialAccount.objects.filter(user=instance).delete()
    EmailAddress.objects.filter(user=instance, verified=False).delete()
    # allauth would bring an unconfirmed address back from this copy of it.
    instance.email = confirmed_address(instance) or ""
    Player.objects.filter(pk=instance.pk).update(email=instance.email)
    mail_owner(instance, new_password_message(instance))


@receiver(addresses.email_confirmation_sent)
def _address_named(confirmation: Any, **signal: Any) -> None:
    new = confirmation.email_address
    news = _("%(address)s was named as the new address. It replaces this one once it is confirmed.")
    mail_owner(new.user, news % {"address": new.email})


@receiver(addresses.email_changed)
def _address_replaced(
    user: Player, from_email_address: Any, to_email_address: Any, **signal: Any
) -> None:
    if from_email_address and from_email_address.verified:
        news = _("%(address)s has replaced this address.") % {"address": to_email_address.email}
        mail_address(from_email_address.email, news, about=user)


@receiver(addresses.email_removed)
def _address_removed(user: Player, email_address: Any, **signal: Any) -> None:
    if email_address.verified:
        mail_address(email_address.email, _("This address was removed."), about=user)


@receiver(providers.social_account_added)
def _provider_connected(sociallogin: Any, **signal: Any) -> None:
    news = _("A login with %(name)s was connected.") % {"name": settings.KINGSITE_OIDC_NAME}
    mail_owner(sociallogin.user, news)


@receiver(providers.social_account_removed)
def _provider_disconnected(socialaccount: Any, **signal: Any) -> None:
    news = _("The login with %(name)s was disconnected.") % {"name": settings.KINGSITE_OIDC_NAME}
    mail_owner(socialaccount.user, news)
