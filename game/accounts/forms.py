"""allauth's forms, adapted to this site's names and rate limits."""

from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import render

from game.accounts import mail
from game.models import Player
from game.models.names import fold_name


class LoginForm(forms.LoginForm):
    def clean_login(self) -> str:
        # Normalise the name before the rate limit sees it, so that all spellings share one count.
        typed = self.cleaned_data["login"]
        try:
            return Player.objects.get_by_natural_key(typed).username
        except Player.DoesNotExist:
            return fold_name(typed)


class ResetForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """Only confirmed addresses count, as an unconfirmed one may belong to a stranger."""
        typed: str = super().clean_email()
        address: str = get_adapter().clean_email(typed)
        found = Player.objects.filter(
            is_active=True, emailaddress__email__in={typed, address}, emailaddress__verified=True
        )
        self.users = list(found.exclude(pk__in=Player.objects.of_provider()))
        return address

    def save(self, request: HttpRequest, **options: Any) -> Any:
        mail.spend_for_network(request)
        mail.spend_for_address(request, self.cleaned_data["email"], purpose="reset")
        return super().save(request, **options)


class ChangePasswordForm(forms.ChangePasswordForm):
    def clean_oldpassword(self) -> str:
        """A wrong password counts as a failed login, so this form allows no extra guesses."""
        password: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("enter_current_password")
        return password


class FirstPasswordForm(forms.SetPasswordForm):
    def save(self) -> None:
        self.user.keeps_provider = True
        super().save()


class NameConflictMixin(BaseForm):
    """Shows the form again if someone else took the name after it was validated."""

    page: str

    def save(self, request: HttpRequest) -> Any:
        try:
            return super().save(request)  # type: ignore[misc]
        except ValidationError as error:
            self.add_error("username", error)
            raise ImmediateHttpResponse(render(request, self.page, {"form": self})) from None


class SignupForm(NameConflictMixin, forms.SignupForm):
    page = "account/signup.html"
