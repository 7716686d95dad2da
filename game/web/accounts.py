"""Fits allauth to our names and guests."""

from copy import copy
from typing import Any
from zlib import crc32

from allauth.account import forms
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.models.names import fold_name, skeleton, skeletons, tidy_name, validate_new_name
from game.runtime.turns import turn
from game.services.accounts import claim_guest_games


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("That name and password do not go together."),
        "username_taken": _("That name is taken. Choose another."),
        "username_alike": _("That name looks too much like another player’s. Choose another."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_new_name(username)
        if not shallow and Player.objects.filter(username=fold_name(username)).exists():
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
        claim_guest_games(request=request, player=user)


class LoginForm(forms.LoginForm):
    def clean_login(self) -> str:
        # Folded before the throttle sees it, so that spellings of one name share one count.
        return fold_name(self.cleaned_data["login"])


class SignupForm(forms.SignupForm):
    def save(self, request: HttpRequest) -> Any:
        try:
            return super().save(request)
        except ValidationError as error:
            self.add_error("username", error)
            page = render(request, "account/signup.html", {"form": self})
            raise ImmediateHttpResponse(page) from None
