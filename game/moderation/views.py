"""Reporting a player, a club or a tournament to the admins."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.accounts.selectors import get_player
from game.core.membership import get_club
from game.core.viewers import Viewer, session_viewer
from game.models import Club, Player, Report, Tournament
from game.moderation import services
from game.runtime import limits
from game.tournaments.selectors import get_tournament, no_such_tournament
from game.web.pages import TypedText, sent


class _ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=[c for c in Report.Reason.choices if c[0] != "flag"])
    note = TypedText(required=False, max_length=services.LONGEST_NOTE)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest) -> HttpResponse:
    viewer = session_viewer(request)
    subject, subject_url = _subject(request, viewer)
    form = _ReportForm(sent(request))
    if not form.is_valid():
        context = {"form": form, "subject": subject, "is_player": isinstance(subject, Player)}
        status = 400 if form.is_bound else 200
        return render(request, "moderation/report.html", context, status=status)
    limits.spend(limits.ACTIONS, viewer.key)
    services.report(viewer=viewer, subject=subject, **form.cleaned_data)
    messages.success(request, _("Thank you. An admin will look into it."))
    return redirect(subject_url)


def _subject(request: HttpRequest, viewer: Viewer) -> tuple[Club | Player | Tournament, str]:
    if club_id := request.GET.get("club"):
        return get_club(club_id, viewer), reverse("club", args=[club_id])
    if tournament_id := request.GET.get("tournament"):
        if not (tournament := get_tournament(tournament_id, viewer)).name:
            raise no_such_tournament()
        return tournament, reverse("tournament", args=[tournament_id])
    player = get_player(request.GET.get("player", ""))
    return player, reverse("player", args=[player.name])
