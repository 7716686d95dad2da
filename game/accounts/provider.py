"""Logging in through OpenID Connect. An account is found by the issuer and the user's id there."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.forms import BaseSignupForm
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import views
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers.base import AuthError
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView, OAuth2LoginView
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from requests import RequestException

from game.accounts.forms import NameConflictMixin
from game.accounts.oidc import Client, ProviderError, cause_of
from game.accounts.reauthentication import connection_of, note_confirmation
from game.accounts.signing_up import invitation_of, may_sign_up
from game.models.names import validate_new_name
from game.refusals import Code, Refusal
from game.runtime.request_queue import end_turn_early

logger = logging.getLogger(__name__)

#: Stored as the issuer if no provider was configured at the first start after the upgrade.
UNKNOWN = "unknown"
#: What older versions stored in place of an issuer.
_UNBOUND = "sso"
_View = Callable[..., HttpResponse]
#: A provider gives times in whole seconds, so they may be off by this many.
_ROUNDING = 2


class Adapter(DefaultSocialAccountAdapter):
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        """There is only one provider, though stored accounts refer to it by its issuer."""
        return super().get_provider(request, "sso", client_id)

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        back = sociallogin.state.get("next")
        return settings.KINGSITE_SIGNUP == "provider" or may_sign_up(request, back)

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        """Suggests the provider's user name in the form, unless it is invalid here."""
        try:
            validate_new_name(name := str(data.get("username") or ""))
        except ValidationError:
            name = ""
        sociallogin.user.username = name
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Discards everything that the provider has sent, except the user's id."""
        claims = sociallogin.account.extra_data.get("id_token", {})
        sociallogin.email_addresses, sociallogin.account.extra_data = [], {}
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        if sociallogin.account.pk:
            sociallogin.account.save(update_fields=["extra_data"])
        if asked := sociallogin.state.get("data"):
            _check_fresh_login(request, sociallogin, claims, asked["asked_at"])
        elif sociallogin.state.get("process") == "connect" and connection_of(request):
            raise Refusal(Code.ILLEGAL, _("This account is connected already."))

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> Any:
        sociallogin.user.invitation = invitation_of(request, sociallogin.state.get("next"))
        return super().save_user(request, sociallogin, form)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("settings")

    def validate_disconnect(self, account: Any, accounts: Any) -> None:
        if not account.user.has_usable_password():
            raise self.validation_error("no_password")

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, *, error: str, exception: Any, extra_context: Any
    ) -> None:
        back = extra_context.get("state", {}).get("next")
        if error == AuthError.CANCELLED:
            login = reverse("account_login", query=back and {"next": back})
            raise ImmediateHttpResponse(redirect("settings" if request.user.pk else login))
        if exception:
            _log_failure(cause_of(exception))
        elif "state" in extra_context:
            _log_failure(repr(request.GET.get("error", "no code")[:40]))
        extra_context["way_back"] = back


class _NameForm(BaseSignupForm):
    """Replaces allauth's form, which always has a field for an email address."""

    def __init__(self, *, sociallogin: Any, **options: Any) -> None:
        self.sociallogin = sociallogin
        super().__init__(**options | {"initial": {"username": sociallogin.user.username}})

    def save(self, request: HttpRequest) -> Any:
        return get_adapter().save_user(request, self.sociallogin, form=self)


class SignupForm(NameConflictMixin, _NameForm):
    page = "socialaccount/signup.html"


class Signup(views.SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Keeps `next` in the URL, so that it survives being copied to another browser."""
        response = super().dispatch(request, *args, **kwargs)
        if not hasattr(self, "sociallogin"):
            return redirect(reverse("account_login", query=request.GET))
        back = self.sociallogin.state.get("next")
        if back and request.method == "GET" and "next" not in request.GET:
            return redirect(reverse("socialaccount_signup", query={"next": back}))
        return response


class Disconnect(views.ConnectionsView):
    """Its form is on the settings page, so it has no page of its own."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("settings")

    def form_invalid(self, form: Any) -> HttpResponse:
        if form.non_field_errors():
            messages.error(self.request, _("This is your only way to log in, so it has to stay."))
        return redirect("settings")


def contacts_provider(view: _View) -> _View:
    @wraps(view)
    def wrapper(request: HttpRequest, **parameters: str) -> HttpResponse:
        end_turn_early()
        try:
            return view(request, **parameters)
        except RequestException as error:
            _log_failure(cause_of(error))
            return render(request, "socialaccount/authentication_error.html", status=502)

    return wrapper


@contacts_provider
def login(request: HttpRequest, provider_id: str) -> Any:
    view = OAuth2LoginView.adapter_view(Client(request, provider_id))
    return ratelimit.consume_or_429(request, action="login") or view(request)


@contacts_provider
def callback(request: HttpRequest, provider_id: str) -> Any:
    return OAuth2CallbackView.adapter_view(Client(request, provider_id))(request)


def bind_upgraded_accounts() -> None:
    """Runs at each start. A provider configured later may be another one, and gets no accounts."""
    issuer = settings.KINGSITE_OIDC_ISSUER
    rebind(former=_UNBOUND, issuer=issuer or UNKNOWN)
    if issuer and SocialAccount.objects.filter(provider=UNKNOWN).exists():
        logger.warning(
            "Some accounts came through a provider that was not set when this site was upgraded. "
            "If it was the one at KINGSITE_OIDC_URL, let them in with `kingsite rebind unknown`."
        )


def rebind(*, former: str, issuer: str) -> int:
    """Moves accounts to `issuer`, unless it has their id or their user already, and counts them."""
    present = SocialAccount.objects.filter(provider=issuer)
    moving = SocialAccount.objects.filter(provider=former).exclude(uid__in=present.values("uid"))
    return int(moving.exclude(user__in=present.values("user")).update(provider=issuer))


def _check_fresh_login(
    request: HttpRequest, sociallogin: Any, claims: Any, asked_at: float
) -> None:
    """The visitor can remove the demand for a new login from the URL, so check the claims."""
    if sociallogin.user.pk is None or sociallogin.user.pk != request.user.pk:
        raise Refusal(Code.ILLEGAL, _("That login belongs to another account here."))
    if not all(isinstance(claims.get(name), int | float) for name in ("iat", "auth_time")):
        raise ProviderError("the provider's ID token lacks auth_time")
    # Each side of the comparison uses one clock, so the provider's may differ from ours.
    if claims["iat"] - claims["auth_time"] > time.time() - asked_at + _ROUNDING:
        message = _("%(name)s did not ask who you are. Log out there, and try again.")
        raise Refusal(Code.ILLEGAL, message % {"name": settings.KINGSITE_OIDC_NAME})
    note_confirmation(request)


def _log_failure(cause: str) -> None:
    logger.warning("A login through KINGSITE_OIDC_URL failed: %s. Try `kingsite doctor`.", cause)
