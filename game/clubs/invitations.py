"""Where an invitation's link leads: a club's, or an admin's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts.signing_up import remember_invitation
from game.clubs import services as clubs
from game.clubs.selectors import invited_to, is_member
from game.core.viewers import session_viewer
from game.refusals import Code, Refusal
from game.site.selectors import is_admins_invitation


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def to_club(request: HttpRequest, club_id: str, invite: str) -> HttpResponse:
    viewer = session_viewer(request)
    if request.method == "POST":
        clubs.join_club(viewer=viewer, club_id=club_id, invite=invite)
        return redirect("club", club_id)
    club = invited_to(club_id, invite, viewer)
    if is_member(club.id, viewer):
        return redirect("club", club.id)
    # A messenger's preview asks without an account.
    page = render(request, "clubs/invitation.html", {"club": club if viewer.player_id else None})
    return (
        remember_invitation(page, invite)
        if club.admits_newcomers and not viewer.player_id
        else page
    )


@require_safe
@never_cache
def to_site(request: HttpRequest, invite: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not is_admins_invitation(invite):
        raise Refusal(Code.FORBIDDEN, _("This invitation is no longer valid. Ask for a new link."))
    signup = reverse("account_signup", query={"next": request.path})
    return remember_invitation(redirect(signup), invite)
