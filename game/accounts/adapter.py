"""Adapts allauth to this site's names, guests, invitations and ways of logging in."""

import re
import unicodedata
from contextlib import suppress
from copy import copy
from typing import Any
from zlib import crc32

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.accounts import mail
from game.accounts.mail import new_password_message
from game.accounts.reauthentication import provider_has_confirmed
from game.accounts.signing_up import invitation_of, may_sign_up
from game.core.hooks import all_hooks
from game.core.viewers import GUEST_SESSION_KEY
from game.models import Player
from game.models.names import fold_name, skeleton, skeletons, tidy_name, validate_new_name
from game.models.players import PROVIDER_LOGIN_LIFETIME
from game.runtime.mutex import mutex
from game.web.shared_pages import INVITATION_COOKIE
from game.web.viewers import origin_of

#: Invisible marks of spacing and direction, which an address book copies along with an address.
_INVISIBLE_MARKS = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _(
            "Too many wrong passwords for this name, or from your network. "
            "Try again in five minutes."
        ),
        "username_password_mismatch": _("That name and password do not go together."),
        "duplicate_email": _("That is your address already."),
        "username_taken": _("That name is taken. Choose another."),
        "username_alike": _("That name looks too much like another player’s. Choose another."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def is_reauthentication_required(self, **details: Any) -> bool:
        return not provider_has_confirmed(self.request)

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, str]]:
        at_provider = {"id": "provider", "url": reverse("reauthenticate_at_provider")}
        return super().get_reauthentication_methods(user) or [at_provider]

    def set_password(self, user: Player, password: str) -> None:
        super().set_password(user, password)
        messages.success(self.request, new_password_message(user))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def clean_email(self, email: str) -> str:
        """Some browsers send a domain with accents as "xn--", and others as it was typed."""
        mailbox, _at, domain = _INVISIBLE_MARKS.sub("", email).rpartition("@")
        labels = domain.split(".")
        with suppress(UnicodeError):
            labels = [
                label[4:].encode().decode("punycode") if label.startswith("xn--") else label
                for label in labels
            ]
        readable = unicodedata.normalize("NFC", f"{mailbox}@{'.'.join(labels)}")
        return readable if readable.isprintable() else email

    def render_mail(
        self, template_prefix: str, email: str, context: Any, headers: Any = None
    ) -> Any:
        message = super().render_mail(template_prefix, email, context, headers)
        # The mail queue needs this to delete a waiting mail when its account is deleted.
        message.account = context.get("user")
        return message

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        mail.spend_for_account(request)
        address = emailconfirmation.email_address.email
        mail.spend_for_address(request, address, purpose="confirm")
        super().send_confirmation_mail(request, emailconfirmation, signup)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return origin_of(request) + reverse("account_confirm_email", args=[emailconfirmation.key])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return origin_of(self.request) + _reset_path(key)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_new_name(username)
        if not shallow:
            self.check_free(username)
        return tidy_name(username)

    def check_free(self, name: str, but: Player | None = None) -> None:
        own = [but.pk] if but else []
        if Player.objects.called(name).exclude(pk__in=own).exists():
            raise self.validation_error("username_taken")
        alike = Player.objects.filter(skeleton__in=skeletons(tidy_name(name)))
        if alike.exclude(pk__in=own).exists():
            raise self.validation_error("username_alike")

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        user.invitation = user.invitation or invitation_of(request)
        super().save_user(request, user, form, commit=False)
        # allauth has put the name in lower case.
        user.username = form.cleaned_data["username"]
        try:
            with mutex(f"name {skeleton(user.username)}"):
                self.clean_username(user.username)
                with transaction.atomic():
                    user.save()
        except IntegrityError:
            # Someone else took the name after it was checked.
            raise self.validation_error("username_taken") from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        name = fold_name(credentials.get("username", ""))
        password = Player.objects.called(name).values_list("password", flat=True).first() or ""
        # allauth counts failed logins by name and Host header. Replace the header, so that a client
        # gets no fresh tries by naming another port, but does after a new password.
        request = copy(request)
        request.META = request.META | {"HTTP_HOST": f"localhost:{crc32(password.encode())}"}
        # A login counts as failed until it succeeds, so logins to one account must not overlap.
        with mutex(f"login {name}"):
            return super().authenticate(request, **credentials)

    def login(self, request: HttpRequest, user: Player) -> None:
        super().login(request, user)
        ends = timezone.now() + PROVIDER_LOGIN_LIFETIME if user.is_providers else None
        request.session.set_expiry(ends)
        claim_guest_games(request=request, player=user)

    def post_login(self, request: HttpRequest, user: Player, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        # Someone else may use this browser next, and they were not invited.
        if INVITATION_COOKIE in request.COOKIES:
            response.delete_cookie(INVITATION_COOKIE)
        return response


def reset_path(player: Player) -> str:
    """The path of a page that sets a new password. It works once, within three days."""
    player.check_may_get_password()
    token = EmailAwarePasswordResetTokenGenerator().make_token(player)
    return _reset_path(f"{user_pk_to_url_str(player)}-{token}")


def _reset_path(key: str) -> str:
    return reverse("account_reset_password_from_key", args=key.split("-", 1))


def claim_guest_games(*, request: HttpRequest, player: Player) -> None:
    """Moves the session's games and puzzles to the account. They stay off the leaderboards."""
    if guest := request.session.pop(GUEST_SESSION_KEY, None):
        for hooks in all_hooks():
            hooks.claim(guest, player)
