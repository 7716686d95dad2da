"""Fits allauth to our names and guests."""

from copy import copy
from typing import Any

from allauth.account import forms
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.models.players import fold_name, tidy_name, validate_name
from game.services.accounts import claim_guest_games


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("That name and password do not go together."),
        "username_taken": _("That name is taken. Choose another."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if not shallow and Player.objects.filter(username=fold_name(username)).exists():
            raise self.validation_error("username_taken")
        return tidy_name(username)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        super().save_user(request, user, form, commit=False)
        # allauth has put the name in lower case.
        user.username = form.cleaned_data["username"]
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            # The same name was taken since the form was checked, as after a double click.
            raise self.validation_error("username_taken") from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # allauth counts failures per name and Host header, so each port would get fresh tries.
        request = copy(request)
        request.META = request.META | {"HTTP_HOST": "localhost"}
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
