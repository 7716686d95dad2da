"""An account's pages: settings, tokens, passwords, deletion, notices, following, invitations."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.forms import ReauthenticateForm, UserTokenForm
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.generic import FormView

from game.accounts import mail, services
from game.accounts.mail import confirmed_address, mail_address
from game.accounts.reauthentication import confirm_owner, connection_of, may_reauthenticate
from game.accounts.selectors import latest_notices
from game.accounts.signing_up import is_admins_invitation, remember_invitation
from game.core.viewers import session_viewer
from game.models import Token
from game.models.players import no_password_here
from game.refusals import Code, Refusal
from game.web.pages import TypedText, sent
from game.web.viewers import account_of

#: A login cannot return to a URL that only takes a POST, so it returns to the settings page.
_logged_in = login_required(
    login_url=format_lazy("{}?next={}", reverse_lazy("account_login"), reverse_lazy("settings")),
    redirect_field_name=None,
)
_TOO_LONG = gettext_lazy("A label has 40 characters at most. This one has %(show_value)d.")


class _TokenForm(forms.Form):
    label = TypedText(
        required=False, max_length=Token.LONGEST_LABEL, error_messages={"max_length": _TOO_LONG}
    )


@require_safe
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    return _settings_page(request)


@require_POST
@_logged_in
def listing(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    player.listed = "listed" in request.POST
    player.save(update_fields=["listed"])
    messages.success(request, _("Saved."))
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@_logged_in
@may_reauthenticate
def make_token(request: HttpRequest) -> HttpResponse:
    """Renders the page without a redirect, so that the new token need not be stored anywhere."""
    if request.method != "POST":
        # Reauthentication redirects here if no form is waiting any more.
        return redirect("settings")
    form = _TokenForm(request.POST)
    if form.is_valid():
        confirm_owner(request)
        try:
            text = services.make_token(player=account_of(request), label=form.cleaned_data["label"])
        except Refusal as refusal:
            form.add_error("label", refusal.for_a_form())
        else:
            return _settings_page(request, new_token=text)
    return _settings_page(request, token_form=form, status=400)


@require_POST
@_logged_in
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    services.revoke_token(player=account_of(request), token_id=token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
@login_required
@may_reauthenticate
def delete(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    form = ReauthenticateForm(sent(request), user=player)
    has_password = player.has_usable_password()
    if not (form.is_valid() if has_password else form.is_bound):
        return render(request, "accounts/delete.html", {"form": form})
    if not has_password:
        confirm_owner(request)
    address = confirmed_address(player)
    services.delete_account(player=player)
    mail_address(address, _("Your account is deleted. Thank you for playing."), about=None)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("home")


@require_safe
@never_cache
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    found = latest_notices(player_id := account_of(request).pk)
    services.mark_seen(notices=found, player_id=player_id)
    return render(request, "accounts/notices.html", {"notices": found})


@require_POST
def follow(request: HttpRequest, name: str) -> HttpResponse:
    following = "unfollow" not in request.POST
    services.set_following(viewer=session_viewer(request), name=name, following=following)
    return redirect("player", name)


class PasswordByLink(allauth.PasswordResetFromKeyView):
    """Keeps the key in the URL, so that it survives "Open in browser" in a messenger.

    allauth would move it to the session to hide it from other sites, but we send them no referrer.
    """

    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        link = UserTokenForm({"uidb36": uidb36, "key": key})
        if not link.is_valid():
            return super().dispatch(request, uidb36, key)
        self.key, self.reset_user = key, link.reset_user
        return FormView.dispatch(self, request)


def first_password(request: HttpRequest) -> Any:
    if request.user.is_authenticated and account_of(request).is_providers:
        raise no_password_here()
    return allauth.password_set(request)


def email(request: HttpRequest) -> Any:
    # A form that waited for reauthentication was counted on arrival, and has no IP address now.
    if {"action_add", "action_send"} & request.POST.keys() and "REMOTE_ADDR" in request.META:
        mail.spend_for_network(request)
    return allauth.email(request)


@require_safe
@never_cache
def admins_invitation(request: HttpRequest, invite: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not is_admins_invitation(invite):
        raise Refusal(Code.FORBIDDEN, _("This invitation is no longer valid. Ask for a new link."))
    signup = reverse("account_signup", query={"next": request.path})
    return remember_invitation(redirect(signup), invite)


def _settings_page(request: HttpRequest, *, status: int = 200, **context: Any) -> HttpResponse:
    context.setdefault("token_form", _TokenForm())
    if request.user.is_authenticated:
        context["tokens"] = account_of(request).tokens.order_by("-created_at")
        context["connection"] = connection_of(request)
    return render(request, "accounts/settings.html", context, status=status)
