"""Who may sign up."""

from django.conf import settings
from django.http import HttpRequest

from game.selectors.site import is_invitation

_INVITATION = "invitation"


def bring_invitation(request: HttpRequest, code: str) -> None:
    """Keeps it for the sign-up form, until the end of the visit."""
    if settings.KINGSITE_SIGNUP == "invite" and not request.user.is_authenticated:
        if not request.session.keys():
            request.session.set_expiry(0)
        request.session[_INVITATION] = code


def may_sign_up(request: HttpRequest) -> bool:
    if settings.KINGSITE_SIGNUP == "invite":
        return is_invitation(request.session.get(_INVITATION, ""))
    return bool(settings.KINGSITE_SIGNUP == "open")
