"""What follows a change to an account's password, addresses, provider, tokens or sessions.

A new password ends all other access. The owner gets a mail, and open sockets check their login.
These are signal receivers, so they run whichever page, admin form or command made the change.
"""

from typing import Any

from allauth.account import signals as addresses
from allauth.account.models import EmailAddress
from allauth.socialaccount import signals as providers
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from game.accounts.mail import confirmed_address, mail_address, mail_owner, new_password_message
from game.core.viewers import GUEST_SESSION_KEY
from game.models import Player, Token
from game.web.logins import login_changed


@receiver(post_save, sender=Player)
def _end_other_access(instance: Player, created: bool, **signal: Any) -> None:
    """Sessions and reset links end by themselves, as they are signed with the password's hash."""
    if created or not instance.has_new_password:
        return
    instance.tokens.all().delete()
    if not instance.keeps_provider:
        SocialAccount.objects.filter(user=instance).delete()
    EmailAddress.objects.filter(user=instance, verified=False).delete()
    # allauth would restore an unconfirmed address from `Player.email`.
    instance.email = confirmed_address(instance) or ""
    Player.objects.filter(pk=instance.pk).update(email=instance.email)
    mail_owner(instance, new_password_message(instance))


@receiver(addresses.email_confirmation_sent)
def _address_added(confirmation: Any, **signal: Any) -> None:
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


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **signal: Any) -> None:
    if instance.expire_date > timezone.now():
        data = instance.get_decoded()
        if key := data.get(SESSION_KEY) or data.get(GUEST_SESSION_KEY):
            login_changed(key)


@receiver(post_delete, sender=Token)
def _token_revoked(instance: Token, **signal: Any) -> None:
    login_changed(str(instance.player_id))


@receiver([post_save, post_delete], sender=Player)
def _account_changed(instance: Player, update_fields: Any = None, **signal: Any) -> None:
    if update_fields is None or {"password", "is_active"} & update_fields:
        login_changed(str(instance.pk))
