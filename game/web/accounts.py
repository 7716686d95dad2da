"""Fits allauth to our names and guests."""

from copy import copy
from typing import Any
from zlib import crc32

from allauth.account import forms
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import user_pk_to_url_str
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.models.names import fold_name, skeleton, skeletons, tidy_name, validate_new_name
from game.runtime.turns import turn
from game.selectors.players import username_for
from game.services.accounts import claim_guest_games
from game.web.signing_up import may_sign_up
from game.web.viewers import origin_of


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("That name and password do not go together."),
        "duplicate_email": _("That is your address already."),
        "username_taken": _("That name is taken. Choose another."),
        "username_alike": _("That name looks too much like another player’s. Choose another."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return origin_of(request) + reverse("account_confirm_email", args=[emailconfirmation.key])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return origin_of(self.request) + _reset_path(key)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_new_name(username)
        same = Q(username=fold_name(username)) | Q(former_username=fold_name(username))
        if not shallow and Player.objects.filter(same).exists():
            raise self.validation_error("username_taken")
        name = tidy_name(username)
        if not shallow and Player.objects.filter(skeleton__in=skeletons(name)).exists():
            raise self.validation_error("username_alike")
        return name

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        super().save_user(request, user, form, commit=False)
        # allauth has put the name in lower case.
        user.username = form.cleaned_data["username"]
        try:
            with turn(f"name {skeleton(user.username)}"):
                self.clean_username(user.username)
                with transaction.atomic():
                    user.save()
        except IntegrityError:
            # The same name was taken since it was checked.
            raise self.validation_error("username_taken") from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        name = fold_name(credentials.get("username", ""))
        accounts = Player.objects.filter(username=name if name.isprintable() else "")
        password = accounts.values_list("password", flat=True).first() or ""
        # allauth counts failures per name and Host header. No port that a client names may give
        # fresh tries, and a new password must.
        request = copy(request)
        request.META = request.META | {"HTTP_HOST": f"localhost:{crc32(password.encode())}"}
        # A try counts as failed until it has succeeded, so those at one account take turns.
        with turn(f"login {name}"):
            return super().authenticate(request, **credentials)

    def login(self, request: HttpRequest, user: Player) -> None:
        super().login(request, user)
        request.session.set_expiry(None)
        claim_guest_games(request=request, player=user)


class LoginForm(forms.LoginForm):
    def clean_login(self) -> str:
        # Folded before the throttle sees it, so that spellings of one name share one count.
        return username_for(self.cleaned_data["login"])


class ResetForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """An address that was never confirmed may be a stranger's."""
        address: str = super().clean_email()
        confirmed = {"emailaddress__email": address.lower(), "emailaddress__verified": True}
        self.users = list(Player.objects.filter(is_active=True, **confirmed))
        return address


class TakesAName(BaseForm):
    """Shows its page again if the name was taken since it was checked."""

    page: str

    def save(self, request: HttpRequest) -> Any:
        try:
            return super().save(request)  # type: ignore[misc]
        except ValidationError as error:
            self.add_error("username", error)
            raise ImmediateHttpResponse(render(request, self.page, {"form": self})) from None


class SignupForm(TakesAName, forms.SignupForm):
    page = "account/signup.html"


def reset_path(player: Player) -> str:
    """Where a new password can be set: once, and within three days."""
    token = forms.EmailAwarePasswordResetTokenGenerator().make_token(player)
    return _reset_path(f"{user_pk_to_url_str(player)}-{token}")


def _reset_path(key: str) -> str:
    return reverse("account_reset_password_from_key", args=key.split("-", 1))
