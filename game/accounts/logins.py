"""Telling open sockets that a login may have ended. Signals, as Django and allauth end them."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from game.core.viewers import GUEST_SESSION_KEY
from game.models import Player, Token
from game.web.login_room import login_changed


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
